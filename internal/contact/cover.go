package contact

// Cover returns records, lengthened with zero values if need be to hold id.
func Cover[T any, I ~int32](records []T, id I) []T {
	if int(id) < len(records) {
		return records
	}
	if int(id) >= cap(records) {
		// Doubling leaves less garbage than append's small steps, and pages
		// that are never touched cost nothing.
		records = append(make([]T, 0, 2*int(id)+1), records...)
	}
	return records[:id+1]
}

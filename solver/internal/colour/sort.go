package colour

// Buckets is how many keys Scatter tells apart.
const Buckets = 256

// Scatter sorts items into dst by their keys, and keeps the order of equals.
func Scatter[T any](dst, items []T, keys []uint8) {
	var next [Buckets + 1]int32
	for _, key := range keys {
		next[int(key)+1]++
	}
	for key := range Buckets {
		next[key+1] += next[key]
	}
	for k, key := range keys {
		dst[next[key]] = items[k]
		next[key]++
	}
}

// Churn returns how many constraints were added since the last Sort.
func (g *Graph[ID]) Churn() int { return g.churn }

// Sort orders each colour by its bodies' keys, which changes no result. The key
// of body zero must be zero.
func (g *Graph[ID]) Sort(keyOfBody []uint8) {
	g.churn = 0
	for _, set := range g.sets[:Overflow] {
		if len(set) < 2 {
			continue
		}
		g.spare, g.keys = append(g.spare[:0], set...), g.keys[:0]
		for _, id := range set {
			p := &g.places[id]
			g.keys = append(g.keys, max(keyOfBody[p.a], keyOfBody[p.b]))
		}
		Scatter(set, g.spare, g.keys)
		for index, id := range set {
			g.places[id].index = int32(index)
		}
	}
}

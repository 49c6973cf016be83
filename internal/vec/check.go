package vec

import "fmt"

// CheckRange returns an error that names the field unless its value is from
// low to high. It refuses NaN too.
func CheckRange[T int | float32](field string, value, low, high T) error {
	if value >= low && value <= high {
		return nil
	}
	return fmt.Errorf("%s is %v: want %v to %v", field, value, low, high)
}

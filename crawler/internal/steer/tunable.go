package steer

import (
	"os"
	"strconv"
)

func tunable(name string, v float64) float64 {
	if x, err := strconv.ParseFloat(os.Getenv("T_"+name), 64); err == nil {
		return x
	}
	return v
}

// Tunable is temporary.
var Tunable = tunable

package ui

import (
	"maps"
	"slices"
)

// Routes lists the patterns that are served.
func Routes() []string { return slices.Sorted(maps.Keys(new(console).routes())) }

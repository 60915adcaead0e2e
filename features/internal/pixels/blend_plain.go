//go:build !cgo || !(amd64 || arm64)

package pixels

func resampleWhole(dst, src grid) { resample(dst, src.size, src.row) }

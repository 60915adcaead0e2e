// Package released has no code. Its testdata holds a collection as each release
// wrote it, and its test holds every later release to opening them whole.
//
// `make fixture` writes the one for the version in development. Once a version
// is released, its files never change.
package released

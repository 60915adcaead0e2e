// Package released has no code. Its testdata holds a collection as each release
// wrote it, and a record of that release's interface. Its tests hold every later
// release to opening the collections whole, and to keeping the interfaces.
//
// The record is sorted text, in a folder named after the release:
//
//	PACKAGE.go.txt  exported Go names, but for those that mention an internal type
//	tags.txt        the JSON names of those structs' fields
//	commands.txt    commands, aliases, flags and their choices, from help and completions
//	openapi.txt     the API's routes, parameters and fields
//	output.txt      the fields of --json output, in the tour of tour_test.go
//	answers.txt     pages and the API's answers, in the tour of tour_console_test.go
//
// Additions pass, unless they demand something of existing callers: a required
// parameter or field, or a method of an interface that they implement. Defaults,
// meanings and whether a struct works with == are not checked.
//
// To release:
//
//  1. Extend the tours, so that each new command, page and optional field shows in them.
//  2. Run `make fixture`, which writes the collection and the record of the version
//     in development, and commit them.
//  3. After the release, raise unreleased in make_test.go and the version in
//     internal/cli/version.go. A released version's files and migrations never change.
package released

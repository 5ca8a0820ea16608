// Package release holds the tests of what a release promises: its API, and its manual.
package release

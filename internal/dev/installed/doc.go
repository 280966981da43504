// Package installed tests the files of a release as a stranger gets them, outside the checkout.
//
// The tests need many other programs, so they are built only with the tag "installed". The script
// .ci/bindings installs those, builds the release, and names its folder in QUARRY_DIST.
package installed

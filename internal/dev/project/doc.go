// Package project holds the tests of the project as a whole.
package project

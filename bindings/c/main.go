// C is Quarry as a shared library, with the two functions of quarry.h:
//
//	go build -buildmode=c-shared -o libquarry.so ./bindings/c
package main

/*
#include <stdlib.h>
#include <string.h>

typedef const char constant_char;
*/
import "C"

import (
	"context"
	"unsafe"

	"github.com/quarry-maps/quarry/internal/api/protocol"
)

// version is set by the release command.
var version = "(devel)"

// server holds the handles of the whole process.
var server = protocol.Server{Release: version}

func call(request *C.constant_char) []byte {
	moveHandlers()
	var text []byte
	if request != nil {
		length := min(C.strlen(request), protocol.MaxRequest+1)
		text = C.GoBytes(unsafe.Pointer(request), C.int(length))
	}
	return server.Call(context.Background(), text, nil)
}

func cString(text []byte) *C.char {
	text = append(text, 0)
	return (*C.char)(C.CBytes(text))
}

//export quarry_call
func quarry_call(request *C.constant_char) *C.char { return cString(call(request)) }

// quarry_private_rows is only for the Python package, which has its own copy of the library. It is not in the header.
//
//export quarry_private_rows
func quarry_private_rows(request *C.constant_char) *C.char { return cString(asRows(call(request))) }

//export quarry_free
func quarry_free(answer *C.char) {
	C.free(unsafe.Pointer(answer))
}

func main() {}

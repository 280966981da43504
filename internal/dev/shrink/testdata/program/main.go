// Program uses each way in which Go leaves a function and enters it again, and prints what happens.
package main

import (
	"fmt"
	"iter"
	"reflect"
	"runtime"
	"sync"
)

type node struct {
	next  *node
	value int
}

// descend moves the stack and collects garbage while its frames hold the only pointers to things.
func descend(depth int, above *node, bottom func()) int {
	here := node{above, depth}
	onHeap := make([]int, 1+depth%50)
	onHeap[0] = depth
	if depth%500 == 0 {
		runtime.GC()
	}
	if depth == 0 {
		bottom()
		return 0
	}
	return descend(depth-1, &here, bottom) + here.next.value + onHeap[0]
}

type catcher struct{ caught *string }

func (c catcher) catch() {
	descend(1000, &node{}, func() {}) // while the frames that panicked are still there
	*c.caught = fmt.Sprint(recover())
}

// try recovers through the wrapper that an interface has for a pointer.
func try(work func()) (caught string) {
	var c interface{ catch() } = &catcher{&caught}
	defer c.catch()
	descend(100, &node{}, work)
	return "no panic"
}

// follow has several checks for nil, and a result that must outlive whichever fails.
func follow(n *node) (seen []int) {
	defer func() {
		descend(3000, &node{}, func() {})
		seen = append(seen, len(fmt.Sprint(recover())))
	}()
	seen = append(seen, n.value)
	seen = append(seen, n.next.value)
	return append(seen, n.next.next.value)
}

func deferInLoop() (order []int) {
	defer func() { _ = recover() }()
	for i := range squares(4) {
		defer func() { order = append(order, i) }()
	}
	panic("stop")
}

func squares(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; i < n && yield(i*i); i++ {
			runtime.Gosched()
		}
	}
}

func goroutines() (sum int) {
	var group sync.WaitGroup
	results := make(chan int)
	for i := range 20 {
		group.Go(func() {
			defer func() { results <- i }()
			results <- descend(100*i, &node{}, runtime.Gosched)
			runtime.Goexit()
		})
	}
	for range 40 {
		sum += <-results
	}
	group.Wait()
	next, stop := iter.Pull(squares(10))
	defer stop()
	for value, ok := next(); ok; value, ok = next() {
		sum += value
	}
	return sum
}

func main() {
	var list []int
	var table map[int]int
	var nowhere *catcher
	var thing any = "text"
	for _, work := range []func(){
		func() {},
		func() { list[len(list)+3]++ },
		func() { table[1] = 2 },
		func() { fmt.Println(1 / len(list)) },
		func() { fmt.Println(thing.(int)) },
		func() { fmt.Println(*nowhere.caught) },
		func() { interface{ catch() }(nowhere).catch() },
		func() { panic(try(func() { panic("inner") }) + " and outer") },
	} {
		fmt.Println(try(work))
	}
	fmt.Println(follow(nil), follow(&node{nil, 1}), follow(&node{&node{nil, 2}, 1}))
	fmt.Println(deferInLoop(), goroutines())

	deep := reflect.MakeFunc(reflect.TypeFor[func(int) int](), func(args []reflect.Value) []reflect.Value {
		return []reflect.Value{reflect.ValueOf(descend(int(args[0].Int()), &node{}, func() {}))}
	})
	fmt.Println(deep.Interface().(func(int) int)(4000))
}

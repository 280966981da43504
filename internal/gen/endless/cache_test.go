package endless

import "testing"

func TestACacheKeepsWhatIsInUseAndNoMoreThanTwiceItsSize(t *testing.T) {
	c := cache[int, int]{size: 8}
	computed := map[int]int{}
	get := func(key int) {
		value, _ := c.get(key, func() (int, error) {
			computed[key]++
			return -key, nil
		})
		if held := len(c.young) + len(c.old); value != -key || held > 16 {
			t.Fatalf("key %d gives %d, and the cache holds %d", key, value, held)
		}
	}
	for key := 1; key < 100; key++ {
		get(key)
		get(0)
	}
	get(1)
	if computed[0] != 1 || computed[1] != 2 {
		t.Errorf("the key in use was computed %d times, and the old one %d", computed[0], computed[1])
	}
}

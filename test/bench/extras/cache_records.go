// A least-recently-used cache of records under a skewed load: a large heap of
// small objects that turns over, and a small map in each record.
package main

import (
	"container/list"
	"fmt"
	"math/rand/v2"
	"strconv"
)

type record struct {
	key    string
	labels map[string]string
	scores []int
}

type cache struct {
	limit   int
	byKey   map[string]*list.Element
	recency list.List
}

func load(key string, id int) *record {
	r := &record{key: key, labels: map[string]string{
		"region": "r" + strconv.Itoa(id%16),
		"owner":  "team-" + strconv.Itoa(id%1000),
	}}
	for i := range id % 7 {
		r.scores = append(r.scores, id^i)
	}
	return r
}

func (c *cache) get(id int) (r *record, hit bool) {
	key := "account/" + strconv.Itoa(id) + "/profile"
	if element, ok := c.byKey[key]; ok {
		c.recency.MoveToFront(element)
		return element.Value.(*record), true
	}
	if c.recency.Len() == c.limit {
		delete(c.byKey, c.recency.Remove(c.recency.Back()).(*record).key)
	}
	r = load(key, id)
	c.byKey[key] = c.recency.PushFront(r)
	return r, false
}

func distinct(values []int) int {
	seen := map[int]bool{}
	for _, value := range values {
		seen[value%4] = true
	}
	return len(seen)
}

func main() {
	random := rand.New(rand.NewPCG(5, 6))
	c := cache{limit: 200000, byKey: map[string]*list.Element{}}
	hits, sum := 0, 0
	for range 1500000 {
		r, hit := c.get(random.IntN(1 + random.IntN(1000000)))
		if hit {
			hits++
		}
		sum += len(r.labels["owner"]) + distinct(r.scores)
	}
	fmt.Println(hits, sum)
}

package chunks

import (
	"slices"
	"testing"
)

func TestItemsKeepTheirOrderAndPlace(t *testing.T) {
	var l List[int]
	var want []int
	var places []*int
	for i := range 5000 {
		places, want = append(places, l.Add(i)), append(want, -i)
	}
	for _, p := range places {
		*p = -*p
	}
	if got := slices.Collect(l.All()); !slices.Equal(got, want) || l.Len() != len(want) {
		t.Errorf("the list has %d items and yields %d, or in another order", l.Len(), len(got))
	}
}

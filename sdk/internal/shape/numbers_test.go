package shape

import (
	"encoding/json"
	"slices"
	"testing"
)

func FuzzListsOfNumbers(f *testing.F) {
	for _, seed := range []string{
		"[]", "[0,1,20]", "[ 1 , 2 ]", "[01,2]", "[1,]", "[1,2", "[-1,0.5,1e3]", "[1234567890123,1]", "[1e999]", `[1,"2"]`, "[1,[2]]", "[999999999,1000000000,2]",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var got, want []float64
		err, wantErr := Decode(text, &got), json.Unmarshal([]byte(text), &want)
		if err == nil && (wantErr != nil || !slices.Equal(got, want)) {
			t.Errorf("%q gives %v, and encoding/json gives %v, %v", text, got, want, wantErr)
		}
		var whole []int
		if Decode(text, &whole) == nil && !slices.EqualFunc(whole, got, func(n int, x float64) bool { return float64(n) == x }) {
			t.Errorf("%q gives %v as whole numbers, and %v as any", text, whole, got)
		}
		if again, _ := json.Marshal(want); wantErr == nil && want != nil && (Decode(string(again), new([]float64)) != nil) {
			t.Errorf("%s is refused", again)
		}
	})
}

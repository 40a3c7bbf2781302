package enginetest_test

import (
	"testing"

	"example.com/maid/engine"
	"example.com/maid/engine/enginetest"
)

func ExampleGolden() {
	testFill := func(t *testing.T) {
		e, err := engine.Open("testdata/fill.maid", engine.Config{})
		if err != nil {
			t.Fatal(err)
		}
		if err := e.Run(); err != nil {
			t.Fatal(err)
		}
		enginetest.Golden(t, "testdata/fill.png", e.Frame())
	}
	_ = testFill // in your own package, this is func TestFill
}

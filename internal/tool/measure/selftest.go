package measure

import (
	"context"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"fmt"

	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/tool/demo"
)

//go:embed scenes
var scripts embed.FS

// SelfTest is a script that draws known frames with the demo's pictures.
type SelfTest struct {
	Name   string
	digest string // of its frames under both rule sets
}

// SelfTests use every loop of a kernel between them.
var SelfTests = []SelfTest{
	{"blends", "cfa326446e970fec6b0960640fe42053"},
	{"filters", "7448c189136e14206a769b01d786b9b3"},
	{"targets", "1c5f2182a9c272cad854ce8f5f01f81a"},
	{"crowd", "ae90f24697ea18e41ca93350c8ea6cdd"},
}

const selfTestFrames = 12

// Check draws the scene with a kernel, and returns an error if a byte differs.
func (s SelfTest) Check(ctx context.Context, kernel string) error {
	for _, workers := range []int{1, 3} {
		digest, err := s.draw(ctx, kernel, workers)
		if err != nil {
			return err
		}
		if digest != s.digest {
			return fmt.Errorf("wrong frames with --workers %d: their digest is %s", workers, digest)
		}
	}
	return nil
}

func (s SelfTest) draw(ctx context.Context, kernel string, workers int) (digest string, err error) {
	name := s.Name + ".maid"
	script, err := scripts.ReadFile("scenes/" + name)
	if err != nil {
		return "", err
	}
	src, err := source.FromBytes(demo.Files(), name, script, source.Options{})
	if err != nil {
		return "", err
	}
	sum := sha256.New()
	for _, rules := range []string{"scene", "age"} {
		r, err := runner.New(src, runner.Config{Rules: rules, FPS: 20, Kernel: kernel, Workers: workers})
		for err == nil && r.Ticks() < selfTestFrames {
			err = r.Step(nil)
			sum.Write(r.Frame().Pix)
		}
		if err != nil {
			return "", err
		}
	}
	return hex.EncodeToString(sum.Sum(nil)[:16]), ctx.Err()
}

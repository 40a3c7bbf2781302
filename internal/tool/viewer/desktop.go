//go:build !js

package main

import (
	"context"
	"os"

	"example.com/maid/internal/tool/ship"
)

func main() { os.Exit(ship.Play(context.Background())) }

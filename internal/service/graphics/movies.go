package graphics

import (
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
)

var movieHandlers = vm.Join(
	vm.Do(skipMovie[op.PlayMovie]), vm.Do(skipMovie[op.PlayMovieFrom]),
	vm.Do(skipMovie[op.PlayModalMovie]), vm.Do(skipMovie[op.MovieMaskTransition]),
	vm.Do(func(_ *vm.Machine, o op.QueryMovieActive) { o.Playing.SetInt(0) }),
	vm.Do(func(_ *vm.Machine, o op.QueryMovieLength) { o.MS.SetInt(-1) }),
	vm.Ignore(opcode.SetMovieRate),
)

func skipMovie[O any](m *vm.Machine, _ O) { m.WarnOnce("movies are not played; this one ends at once") }

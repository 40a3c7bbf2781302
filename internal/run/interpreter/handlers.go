package interpreter

import (
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service"
	"example.com/maid/internal/service/region"
	"example.com/maid/internal/world/journal"
)

// allHandlers returns every opcode that the machine does not run itself.
func (in *Interpreter) allHandlers() vm.Handlers {
	return vm.Join(
		in.surfaceHandlers(), in.objectHandlers(), in.digitHandlers(), in.polygonHandlers(),
		in.poseHandlers(), in.cameraHandlers(), in.channelHandlers(), in.loopHandlers(),
		in.frameHandlers(), in.transitionHandlers(), in.screenHandlers(),

		in.layoutHandlers(), in.lineImageHandlers(), in.indicatorHandlers(), in.styleHandlers(),
		in.textHandlers(), in.labelHandlers(), in.recallHandlers(),
		in.pauseHandlers(), in.hotspotHandlers(), in.skipHandlers(), in.hidingHandlers(),

		in.movieHandlers(),
		in.files.profile.Handlers(), in.sound.Handlers(), region.Handlers(), in.saves.Handlers(),
		in.History.Handlers(), in.Input.Handlers(in.Dialogue.FastForward),
		in.Settings.Handlers(in.screenSwitched), in.NameEntry.Handlers(keyboard{in}),
	)
}

// callerOf returns the running instruction as the services see it.
func callerOf(m *vm.Machine) service.Caller {
	p := m.Program()
	by := service.Caller{Meter: m, Origin: journal.Origin(m.Site()), Charset: p.Charset}
	if !p.Scene {
		by.AGE = max(p.Signature.Revision(), 1)
	}
	return by
}

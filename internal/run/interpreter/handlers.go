package interpreter

import (
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service"
	"example.com/maid/internal/world"
)

// allHandlers returns every opcode that the machine does not run itself.
func (in *Interpreter) allHandlers() vm.Handlers {
	return vm.Join(
		in.surfaceHandlers(), in.objectHandlers(), in.digitHandlers(), in.polygonHandlers(),
		in.poseHandlers(), in.cameraHandlers(), in.channelHandlers(), in.loopHandlers(),
		in.frameHandlers(), in.transitionHandlers(), in.screenHandlers(), regionHandlers(),

		in.layoutHandlers(), in.lineImageHandlers(), in.indicatorHandlers(), in.styleHandlers(),
		in.textHandlers(), in.labelHandlers(), in.recallHandlers(),
		in.pauseHandlers(), in.hotspotHandlers(), in.skipHandlers(), in.hidingHandlers(), in.storyHandlers(),

		in.musicHandlers(), in.effectHandlers(), in.voiceHandlers(), in.volumeHandlers(), in.movieHandlers(),

		in.keyHandlers(), in.mouseHandlers(), in.joystickHandlers(), touchHandlers(),
		in.menuHandlers(), in.nameHandlers(),

		in.historyHandlers(), in.settingHandlers(), in.autoHandlers(), fontHandlers(),
		in.profileHandlers(), in.saveHandlers(),
	)
}

// callerOf returns the running instruction as the services see it.
func callerOf(m *vm.Machine) service.Caller {
	p := m.Program()
	by := service.Caller{Meter: m, Origin: world.Origin(m.Site()), Charset: p.Charset}
	if !p.Scene {
		by.AGE = max(p.Signature.Revision(), 1)
	}
	return by
}

package opcode

// What maid leaves out. No opcode of these subsystems writes an operand, so a
// script runs the same without them.
const (
	noLive2D  = "maid draws no Live2D figures."
	noWeather = "maid draws no weather."
	no3D      = "maid draws no 3D scene."
)

var noOpDescriptions = []description{
	// Live2D.
	{code: 0x341, operands: "#file model", status: NoOp, note: noLive2D,
		summary: "Loads a Cubism 2 model into one of the places 0 to 9."},
	{code: 0x345, operands: "#picture model texture", status: NoOp, note: noLive2D,
		summary: "Loads one of a model's ten textures."},
	{code: 0x342, operands: "model", status: NoOp, note: noLive2D,
		summary: "Unloads a model."},
	{code: 0x344, operands: "handle model", status: NoOp, note: noLive2D,
		summary: "Shows a model under a handle, centred on the canvas."},
	{code: 0x34e, operands: "#file motion model loop", status: NoOp, note: noLive2D,
		summary: "Loads one of a model's two motions and starts it."},
	{code: 0x352, operands: "model which value", status: NoOp, note: noLive2D,
		summary: "Sets a value of unknown meaning for the model's next motion."},
	{code: 0x349, operands: "handle x y z", status: NoOp, note: noLive2D,
		summary: "Shifts a shown model."},
	{code: 0x34d, operands: "handle delay duration x y z", status: NoOp, note: noLive2D,
		summary: "Shifts a shown model over time."},

	// Weather.
	{code: 0x327, operands: "drops", status: NoOp, note: noWeather,
		summary: "Starts rain."},
	{code: 0x326, operands: "flakes slot speed fade", status: NoOp, note: noWeather,
		summary: "Starts snow, whose flakes show a surface."},
	{code: 0x328, operands: "leaves meshes count", status: NoOp, note: noWeather,
		summary: "Starts falling leaves, made of the listed meshes."},
	{code: 0x324, status: NoOp, note: noWeather,
		summary: "Stops rain, snow and leaves."},
	{code: 0x325, operands: "ground_handle air_handle", status: NoOp, note: noWeather,
		summary: "Places the weather among the objects: its ripples, and what falls."},
	{code: 0x33f, operands: "mode alpha rgb", status: NoOp, note: noWeather,
		summary: "Sets the weather's blend mode and the tint of leaves."},

	// The 3D scene.
	{code: 0x329, operands: "#file mesh", status: NoOp, note: no3D,
		summary: "Loads a DirectX mesh into one of the places 0 to 999."},
	{code: 0x32a, operands: "mesh", status: NoOp, note: no3D,
		summary: "Unloads a mesh."},
	{code: 0x32b, status: NoOp, note: no3D,
		summary: "Unloads every mesh."},
	{code: 0x32c, operands: "eye_x eye_y eye_z at_x at_y at_z", status: NoOp, note: no3D,
		summary: "Places and aims the 3D camera."},
	{code: 0x33d, operands: "degrees near far", status: NoOp, note: no3D,
		summary: "Sets the 3D camera's field of view and depth range."},
	{code: 0x32d, operands: "alpha rgb", status: NoOp, note: no3D,
		summary: "Sets the ambient light."},
	{code: 0x32e, operands: "light type x y z dx dy dz alpha rgb range", status: NoOp, note: no3D,
		summary: "Describes one of the lights 0 to 9 and turns it on."},
	{code: 0x32f, operands: "light", status: NoOp, note: no3D,
		summary: "Turns a light off."},
	{code: 0x330, operands: "handle mesh", status: NoOp, note: no3D,
		summary: "Shows a mesh as a model under a handle."},
	{code: 0x332, operands: "handle mode alpha rgb", status: NoOp, note: no3D,
		summary: "Sets a model's blend mode, opacity and tint."},
	{code: 0x334, operands: "handle", status: NoOp, note: no3D,
		summary: "Undoes a model's scale, rotation and translation."},
	{code: 0x335, operands: "handle x_percent y_percent z_percent", status: NoOp, note: no3D,
		summary: "Scales a model."},
	{code: 0x337, operands: "handle x y z", status: NoOp, note: no3D,
		summary: "Shifts a model."},
	{code: 0x33b, operands: "handle a b c", status: NoOp, note: no3D,
		summary: "Gives a model three numbers of unknown meaning."},
	{code: 0x33e, operands: "handle axis_x axis_y axis_z degrees", status: NoOp, note: no3D,
		summary: "Turns a model further."},
}

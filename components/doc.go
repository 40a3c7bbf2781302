// Package components holds the built-in components, which are the plain values that make up an
// object, and the input events.
//
// An object is a [Handle] with some components. Every object has a [Transform], and you add only
// those others that it needs:
//
//	w.Spawn(layer, Circle(12), Color{ARGB: 0xffff8000}, Transform{X: 40, Y: 30})
//
// These are the components, by what they are for:
//
//   - To show something: [Surface], [Text], [Shape], [TileMap], [Panel] and [Movie].
//   - To change its look: [Color], [Flip], [Clip] and [Sampling].
//   - To place it: [Transform], [Pivot], [Pose] and [Parent].
//   - To put it in front of others: [Depth] and [SortByY], within its [Layer].
//   - To work with the camera: [Focus], [Fixed] and [Parallax].
//   - To animate it once: [Fade], [TranslateTo], [ScaleTo], [RotateTo] and [Cells]. These are
//     called one-shot channels.
//   - To animate it without end: [LoopColor], [LoopTranslate], [LoopScale], [LoopRotate] and
//     [LoopCells].
//   - To pace those: [Easing], [Unpaused] and [Detached].
//   - To play a sound: [Sound].
//
// Lengths are in pixels, from the top-left corner with y growing downward. Times are in
// milliseconds, and angles in degrees. A texel is a pixel of a picture.
package components

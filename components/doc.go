// Package components holds the plain data that describes a graphics object.
//
// An object is an entity named by a [Handle]. It carries only what it uses:
//
//   - [Transform], its position, always;
//   - [Surface], what it shows, once it is visible;
//   - [Color], once it has been given one;
//   - [Pose], once it has been anchored, scaled, turned or shifted;
//   - [Anim] and some of [Fade], [ScaleTo], [RotateTo], [TranslateTo] and
//     [Cells] while these one-shot channels run;
//   - some of [LoopColor], [LoopScale], [LoopRotate], [LoopTranslate] and
//     [LoopCells] while these loops run.
//
// A program may add more:
//
//   - [Pivot], [Flip], [Parent] and [Clip] place an object;
//   - [Focus] has the camera follow it, and [Fixed] has it ignore the camera;
//   - [TileMap] and [Panel] make its picture of many pieces;
//   - [Sampling] chooses its filter, and [Easing] the pace of its channels.
//
// [Text] makes an object show a string, and [Sound] makes it play a file.
//
// Lengths are pixels, from the top-left corner with y growing downward. Times
// are milliseconds and angles are degrees.
package components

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
// Lengths are pixels, from the top-left corner with y growing downward. Times
// are milliseconds and angles are degrees.
package components

package demo

import "fmt"

// Swarm returns a scene script with this many objects in all: a background and
// small moving discs. It names no file.
func Swarm(objects int) []byte { return fmt.Appendf(nil, swarm, objects) }

const swarm = `const OBJECTS %d
create 1 800 600 0
fill 1 0 0 800 600 255 #131c52
draw 0 1 0 0 0 0 0 0
create 2 8 8 0
fill 2 2 0 4 8 255 #f0565e
fill 2 0 2 8 4 255 #f0565e
fill 2 1 1 6 6 255 #ffc36b

mov $handle 1
jmp check
next:
  random $x 848
  sub $x $x 28
  random $y 648
  sub $y $y 28
  draw $handle 2 0 0 0 0 $x $y
  random $dx 81
  sub $dx $dx 40
  random $dy 81
  sub $dy $dy 40
  loop-translate $handle 1001 $dx $dy 0
  add $handle $handle 1
check:
  lt $more $handle OBJECTS
  jcc $more next -1
`

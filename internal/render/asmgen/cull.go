package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These follow package raster, whose tests fail if they do not.
const (
	cellSide        = 32
	maxCulledWidth  = 128
	maxCulledHeight = 64
	pieceSize       = 24
	hidingModes     = 1<<0 | 1<<2 // ModeNormal and ModeCopy
)

// cell is the command that is being culled.
type cell struct {
	*generator
	hits, index   reg.GPVirtual // the commands that are left, and the frontmost one's bit
	next          reg.GPVirtual // points just past the room's last piece
	box, paint    reg.GPVirtual // point to them
	stencil       reg.GPVirtual // points to its image's
	width, height reg.GPVirtual

	shows, hides   [2]reg.GPVirtual // point to its first row in two columns of the stencil
	skipped, rest  vector           // the shifts out of each. One by 32 gives 0.
	within, hiding vector           // its bits of a row, and those that may hide
}

func (c *cell) corner(field string) reg.GPVirtual {
	return c.read(c.MOVWQSX, member("Box_"+field, c.box))
}

func (c *cell) texel(field string) reg.GPVirtual {
	return c.read(c.MOVWQZX, member("Paint_"+field, c.paint))
}

func (g *generator) cull() {
	g.begin("cull", "cullJob")
	c := cell{generator: g, hits: g.word("hits"), next: g.read(g.MOVQ, g.field("room").Offset(8))}
	c.index, c.box, c.paint = g.GP64(), g.GP64(), g.GP64()
	g.LEAQ(mem{Base: c.next, Index: c.next, Scale: 2}, c.next)
	g.SHLQ(imm(3), c.next)
	g.ADDQ(g.field("room"), c.next)

	g.Label("command")
	c.findFrontmost()
	g.Label("unlike")
	c.findStencil()
	c.measure()
	g.CMPQ(c.width, imm(cellSide))
	g.JGT(to("cells"))
	g.CMPQ(c.height, imm(8))
	g.JGT(to("tall"))
	c.laySmall()

	g.Label("tall")
	g.CMPQ(c.height, imm(maxCulledHeight))
	g.JGT(to("cells"))
	g.BZHIQ(c.index, c.hits, c.hits)
	c.layCell("only", c.findCommand) // the coverage's margin spares it from being clipped
	g.JMP(to("command"))

	g.Label("cells")
	c.layCells()
	g.JMP(to("command"))

	g.Label("done")
	g.MOVQ(c.hits, g.field("hits"))
	g.SUBQ(g.field("room"), c.next)
	g.IMUL3Q(operand.U32(1<<30/pieceSize+1), c.next, c.next)
	g.SHRQ(imm(30), c.next)
	g.MOVQ(c.next, g.field("room").Offset(8))
	g.end()
}

func (c *cell) findFrontmost() {
	c.LZCNTQ(c.hits, c.index)
	c.JCS(to("done"))
	c.XORQ(imm(63), c.index)
	c.findCommand()
}

func (c *cell) findCommand() {
	c.LEAQ(mem{Base: c.word("boxes"), Index: c.index, Scale: 8}, c.box)
	c.LEAQ(at(c.word("paints"), c.read(c.LEAQ, mem{Base: c.index, Index: c.index, Scale: 2})), c.paint)
}

// findStencil leaves the function if the command has none.
func (c *cell) findStencil() {
	source := c.texel("Ink+Ink_Source")
	c.stencil = c.word("white")
	pastWhite := c.read(c.LEAQ, member("-const_White", source))
	c.TESTQ(pastWhite, pastWhite)
	c.JGT(to("done"))
	c.JEQ(to("found"))
	c.MOVQ(mem{Base: c.word("images"), Index: source, Scale: 8}, c.stencil)
	c.Label("found")
	second := c.read(c.LEAQ, member("stencil__size", c.stencil))
	c.CMPQ(c.field("grid"), imm(0))
	c.CMOVQNE(second, c.stencil)
}

func (c *cell) measure() {
	c.width, c.height = c.corner("X1"), c.corner("Y1")
	c.SUBQ(c.corner("X0"), c.width)
	c.SUBQ(c.corner("Y0"), c.height)
}

// findWithin relies on BZHI to keep all bits for a width of 32 or more.
func (c *cell) findWithin() {
	bits := c.read(c.MOVQ, operand.I32(-1))
	c.BZHIL(c.width.As32(), bits.As32(), bits.As32())
	c.within = c.spread(bits)
}

// findTexels finds the first 32 columns of the command in its stencil.
func (c *cell) findTexels() {
	alpha := c.read(c.MOVBQZX, member("Paint_Ink+Ink_Color", c.paint).Offset(3))
	c.BTQ(c.read(c.MOVBQZX, member("Paint_Ink+Ink_Mode", c.paint)), c.read(c.MOVQ, operand.U32(^hidingModes&0xff)))
	c.SBBQ(imm(0), alpha) // so it is not 255 in a mode that does not hide
	c.hiding = c.do(c.VPCMPEQD, c.constant("opaqueAlpha", 255), c.spread(alpha))

	first := c.texel("U")
	c.skipped, c.rest = c.shifts(first)
	stride := c.read(c.MOVQ, member("Image_stencils+stencil_stride", c.stencil))
	c.SHRQ(imm(5), first)
	c.IMULQ(stride, first)
	c.ADDQ(c.texel("V"), first)
	columns := func(table string) [2]reg.GPVirtual {
		left := c.read(c.LEAQ, at(c.read(c.MOVQ, member("Image_stencils+stencil_"+table, c.stencil)), first))
		return [2]reg.GPVirtual{left, c.read(c.LEAQ, at(left, stride))}
	}
	c.shows, c.hides = columns("shows"), columns("hides")
}

// shifts returns a column's place in its word, and how many are left from there.
func (c *cell) shifts(x reg.GPVirtual) (near, far vector) {
	near = c.do(c.VPAND, c.constant("thirtyOne", 31), c.spread(x))
	return near, c.do(c.VPSUBD, near, c.do(c.VMOVDQU, c.constant("thirtyTwo", 32)))
}

// eightRows loads the cell's bits from a row on, of which so many are left.
func (c *cell) eightRows(row reg.GPVirtual, rowsLeft vector) (shows, hides vector) {
	live := c.do(c.VPAND, c.within, c.do(c.VPCMPGTD, c.constant("laneNumbers", 0, 1, 2, 3, 4, 5, 6, 7), rowsLeft))
	texels := func(columns [2]reg.GPVirtual) vector {
		left := c.do(c.VPSRLVD, c.skipped, c.do(c.VMOVDQU, at(columns[0], row)))
		right := c.do(c.VPSLLVD, c.rest, c.do(c.VMOVDQU, at(columns[1], row)))
		return c.do(c.VPAND, live, c.do(c.VPOR, left, right))
	}
	return texels(c.shows), c.do(c.VPAND, c.hiding, texels(c.hides))
}

// spot is where a cell lies in the coverage: across two columns of words.
type spot struct {
	left, right reg.GPVirtual
	near, far   vector // the shifts into each
}

func (c *cell) spot() (s spot) {
	x, y := c.corner("X0"), c.corner("Y0")
	c.SUBQ(c.field("coverage+coverage_corner"), x)
	c.SUBQ(c.field("coverage+coverage_corner").Offset(8), y)
	s.near, s.far = c.shifts(x)
	stride := c.word("coverage+coverage_stride")
	c.SHRQ(imm(5), x)
	c.IMULQ(stride, x)
	c.ADDQ(y, x)
	s.left = c.read(c.LEAQ, at(c.word("coverage+coverage_open"), x))
	s.right = c.read(c.LEAQ, at(s.left, stride))
	return s
}

// lay closes what eight rows hide, and returns the pixels that showed through before.
func (c *cell) lay(s spot, left, right mem, shows, hides vector) (seen vector) {
	openLeft, openRight := c.do(c.VMOVDQU, left), c.do(c.VMOVDQU, right)
	c.VMOVDQU(c.do(c.VPANDN, openLeft, c.do(c.VPSLLVD, s.near, hides)), left)
	c.VMOVDQU(c.do(c.VPANDN, openRight, c.do(c.VPSRLVD, s.far, hides)), right)
	return c.do(c.VPAND, shows, c.do(c.VPOR, c.do(c.VPSRLVD, s.near, openLeft), c.do(c.VPSLLVD, s.far, openRight)))
}

// inTile returns the part of the box in the tile, as X0, Y0, X1 and Y1 in 16-bit lanes.
func (c *cell) inTile() vector {
	box, tile := c.short(c.VMOVQ, mem{Base: c.box}), c.short(c.VMOVQ, c.field("tile"))
	return c.short(c.VPBLENDD, imm(2), c.short(c.VPMINSW, tile, box), c.short(c.VPMAXSW, tile, box))
}

// layCells takes the command's part in the tile from the left, a cell at a time.
// It leaves the function if that part is too large.
func (c *cell) layCells() {
	findRest := func() {
		c.LEAQ(c.field("rest+piece_Box"), c.box)
		c.LEAQ(c.field("rest+piece_Paint"), c.paint)
	}
	c.writePiece(c.inTile(), c.job, "cullJob_rest+", 0)
	findRest()
	c.measure()
	c.CMPQ(c.width, operand.U32(maxCulledWidth))
	c.JGT(to("done"))
	c.CMPQ(c.height, imm(maxCulledHeight))
	c.JGT(to("done"))
	c.BZHIQ(c.index, c.hits, c.hits)

	c.Label("cell")
	c.layCell("each", findRest, c.stencil, c.width)
	c.ADDQ(imm(cellSide), mem{Base: c.box})
	c.ADDL(imm(cellSide), member("Paint_U", c.paint))
	c.SUBQ(imm(cellSide), c.width)
	c.JGT(to("cell"))
}

// layCell lays the first 32 columns, and emits what shows. The loop over rows
// needs so many registers that the box and paint must be found again, and others saved.
func (c *cell) layCell(name string, findAgain func(), saved ...reg.GPVirtual) {
	s := c.spot()
	c.findWithin()
	c.skipIfClosed(name, s)
	saved = append(saved, c.hits, c.next, c.index)
	stack := c.AllocLocal(8 * len(saved))
	for i, r := range saved {
		c.MOVQ(r, stack.Offset(8*i))
	}
	c.findTexels()
	columns, rows := c.layRows(name, s)
	for i, r := range saved {
		c.MOVQ(stack.Offset(8*i), r)
	}
	findAgain()
	c.emit(c.boxAround(columns, rows), func() { c.TESTQ(rows, rows) })
	c.Label(name + "Laid")
}

// skipIfClosed jumps if no pixel of the cell is open, nor any just below it. That
// is far quicker to see than to lay one, but pays only where the jump is predictable.
func (c *cell) skipIfClosed(name string, s spot) {
	c.CMPB(c.field("mostlyHidden"), imm(0))
	c.JEQ(to(name + "Open"))
	left, right, row := c.zero(), c.zero(), c.zeroed()
	c.Label(name + "Look")
	c.VPOR(at(s.left, row), left, left)
	c.VPOR(at(s.right, row), right, right)
	c.ADDQ(imm(8), row)
	c.CMPQ(row, c.height)
	c.JLT(to(name + "Look"))
	c.VPTEST(c.within, c.do(c.VPOR, c.do(c.VPSRLVD, s.near, left), c.do(c.VPSLLVD, s.far, right)))
	c.JEQ(to(name + "Laid"))
	c.Label(name + "Open")
}

// layRows returns a bit for each column and each row of a cell that showed.
func (c *cell) layRows(name string, s spot) (columns, rows reg.GPVirtual) {
	rowsLeft, allSeen := c.spread(c.height), c.zero()
	row, rows := c.zeroed(), c.zeroed()
	c.Label(name + "Rows")
	shows, hides := c.eightRows(row, rowsLeft)
	seen, seenRows := c.lay(s, at(s.left, row), at(s.right, row), shows, hides), c.GP64()
	c.VPOR(seen, allSeen, allSeen)
	c.VMOVMSKPS(c.do(c.VPCMPEQD, c.constant("zero", 0), seen), seenRows.As32())
	c.XORL(operand.U32(0xff), seenRows.As32())
	c.SHLXQ(row, seenRows, seenRows)
	c.ORQ(seenRows, rows)
	c.VPSUBD(c.constant("eight", 8), rowsLeft, rowsLeft)
	c.ADDQ(imm(8), row)
	c.CMPQ(row, c.height)
	c.JLT(to(name + "Rows"))

	folded := c.short(c.VPOR, allSeen.AsX(), c.short(c.VEXTRACTI128, imm(1), allSeen))
	for _, swap := range []uint8{0b01_00_11_10, 0b10_11_00_01} {
		folded = c.short(c.VPOR, folded, c.short(c.VPSHUFD, imm(swap), folded))
	}
	columns = c.GP64()
	c.VMOVD(folded, columns.As32())
	return columns, rows
}

// boxAround returns the box around some columns and rows of the cell.
func (c *cell) boxAround(columns, rows reg.GPVirtual) vector {
	sides := c.read(c.LZCNTQ, rows)
	c.SHLQ(imm(16), sides)
	c.ORQ(c.read(c.LZCNTQ, columns), sides)
	c.XORQ(operand.U32(63<<16|63), sides) // which gives the last of each
	c.ADDQ(operand.U32(1<<16|1), sides)
	for _, bits := range []reg.GPVirtual{rows, columns} {
		c.SHLQ(imm(16), sides)
		c.ORQ(c.read(c.TZCNTQ, bits), sides)
	}
	return c.short(c.VPADDW, c.short(c.VMOVQ, sides), c.short(c.VPBROADCASTD, mem{Base: c.box}))
}

// laySmall is for cells of up to eight rows, which it emits whole. It keeps the
// stencil in registers for as long as the commands differ only in place.
func (c *cell) laySmall() {
	c.findWithin()
	c.findTexels()
	shows, hides := c.eightRows(c.zeroed(), c.spread(c.height))
	texel, ink := c.read(c.MOVLQZX, member("Paint_U", c.paint)), c.read(c.MOVQ, member("Paint_Ink", c.paint))
	c.Label("small")
	c.BZHIQ(c.index, c.hits, c.hits)
	s := c.spot()
	seen := c.lay(s, mem{Base: s.left}, mem{Base: s.right}, shows, hides)
	c.emit(c.inTile(), func() { c.VPTEST(seen, seen) })

	c.findFrontmost()
	c.CMPQ(member("Paint_Ink", c.paint), ink)
	c.JNE(to("unlike"))
	c.CMPL(member("Paint_U", c.paint), texel.As32())
	c.JNE(to("unlike"))
	for _, side := range []struct {
		axis   string
		length reg.GPVirtual
	}{{"X", c.width}, {"Y", c.height}} {
		end := c.corner(side.axis + "0")
		c.ADDQ(side.length, end)
		c.CMPQ(end, c.corner(side.axis+"1"))
		c.JNE(to("unlike"))
	}
	c.JMP(to("small"))
}

// writePiece writes a part of the command as a piece.
func (c *cell) writePiece(part vector, base reg.Register, prefix string, offset int) {
	field := func(name string) mem { return member(prefix+"piece_"+name, base).Offset(offset) }
	moved := c.short(c.VPSUBW, c.short(c.VMOVQ, mem{Base: c.box}), part)
	c.VMOVQ(part, field("Box"))
	c.VMOVD(c.short(c.VPADDW, c.short(c.VMOVD, member("Paint_U", c.paint)), moved), field("Paint+Paint_U"))
	c.MOVQ(c.read(c.MOVQ, member("Paint_Ink", c.paint)), field("Paint+Paint_Ink"))
	c.MOVL(c.index.As32(), field("command"))
}

// emit writes a piece to the room, and keeps it unless a test gives zero. That is
// a coin toss, so it does not branch.
func (c *cell) emit(part vector, test func()) {
	c.writePiece(part, c.next, "", -pieceSize)
	before := c.read(c.LEAQ, mem{Base: c.next, Disp: -pieceSize})
	test()
	c.CMOVQNE(before, c.next)
}

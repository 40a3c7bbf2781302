package opcode

// Opcodes that test polygons and ellipses.
const (
	PointInPolygon      Code = 0x147
	PointInEllipse      Code = 0x2f2
	PolygonsMeet        Code = 0x2ef
	EllipseMeetsPolygon Code = 0x2f0
	EllipsesMeet        Code = 0x2f1
)

var regionDescriptions = []description{
	{code: PointInPolygon, operands: ">inside Point xs:Ints ys:Ints count", status: Implemented,
		summary: "Gives 1 if a polygon holds a pixel, else 0. Its top and left edges are inside, the others not.",
		note: "Where an outline crosses itself, all that it winds around is inside. In all these tests, " +
			"a region that reaches past 2^27 is empty, as is a polygon of under 2 or over 65536 corners."},
	{code: PointInEllipse, operands: ">inside Point box:Ints offset:Point(dx dy)", status: Implemented,
		summary: "Gives 1 if the ellipse in a moved box holds a pixel. A box is four cells: left, right, top, bottom.",
		note:    "Pixels on the rim may differ from the original's."},
	{code: PolygonsMeet, status: Implemented,
		operands: ">meet xs:Ints ys:Ints count offset:Point(dx dy) xs2:Ints ys2:Ints count2 offset2:Point(dx2 dy2)",
		summary:  "Gives 1 if two moved polygons share a pixel, else 0."},
	{code: EllipseMeetsPolygon, status: Implemented,
		operands: ">meet box:Ints offset:Point(dx dy) xs:Ints ys:Ints count offset2:Point(px py)",
		summary:  "Gives 1 if a moved ellipse and a moved polygon share a pixel, else 0."},
	{code: EllipsesMeet, status: Implemented,
		operands: ">meet box:Ints offset:Point(dx dy) box2:Ints offset2:Point(dx2 dy2)",
		summary:  "Gives 1 if two moved ellipses share a pixel, else 0."},
}

# Finds the cheapest routes over a grid, keeps them as JSON, and reads them back.
import std/[heapqueue, json, strformat, tables]

type Step = ref object
  cost, row, column: int
  before: Step

proc `<`(a, b: Step): bool = a.cost < b.cost

proc cheapest(side, seed: int): Step =
  var waiting = [Step()].toHeapQueue
  var seen: Table[string, bool]
  while true:
    result = waiting.pop
    if result.row == side and result.column == side:
      return
    if not seen.hasKeyOrPut(&"{result.row}/{result.column}", true):
      for (row, column) in [(result.row + 1, result.column), (result.row, result.column + 1)]:
        if max(row, column) <= side:
          let toll = (row * 31 + column * seed) mod 17
          waiting.push Step(cost: result.cost + toll, row: row, column: column, before: result)

var total = 0
for seed in 1 .. 60:
  var route = newJArray()
  var step = cheapest(40, seed)
  while step != nil:
    route.add(%*{"at": [step.row, step.column], "cost": step.cost})
    step = step.before
  for item in parseJson($route):
    total += item["cost"].getInt
echo total

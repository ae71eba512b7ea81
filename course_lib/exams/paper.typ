// The layout of sheets and solutions. `pdf.py` supplies the content.
#let exam = json(bytes(sys.inputs.exam))
#let grey = luma(110)

#set document(title: exam.title, date: none)
#set page(paper: "a4", margin: (x: 18mm, top: 18mm, bottom: 20mm))
#set text(font: ("Libertinus Serif", "DejaVu Sans"), size: 11pt, lang: "en")
#set par(spacing: 0.9em)
#set table(stroke: 0.4pt + luma(150), inset: (x: 6pt, y: 3.5pt))

// Of all the content, only formulas are evaluated, and they hold no text from a user.

#let step(s) = {
  if s.type == "Heading" { block(sticky: true, above: 1.2em, strong(s.text)) }
  else if s.type == "Conclusion" { block(width: 100%, inset: 6pt, fill: luma(238), s.text) }
  else if s.type == "Listing" { pad(left: 1em, raw(s.text, block: true)) }
  else if s.type == "Equation" {
    set text(top-edge: "bounds", bottom-edge: "bounds")
    pad(left: 1em, par(hanging-indent: 2em, {
      s.name
      for formula in s.sides { [ ]; eval("display(" + formula + ")", mode: "math") }
    }))
  }
  else if s.type == "Table" {
    set text(size: if s.cells.first().len() > 8 { 9pt } else { 10pt })
    block(inset: (left: 1em), breakable: s.cells.len() > 25, table(
      columns: s.cells.first().len(),
      fill: (_, row) => if row - 1 in s.marked { luma(225) },
      table.header(..s.cells.first().map(strong)),
      ..s.cells.slice(1).flatten(),
    ))
  }
  else if s.type == "Picture" {
    align(center, image(bytes(s.svg), format: "svg", width: calc.min(0.85 * s.inches, 6.6) * 1in))
  }
  else { par(s.text) }
}
#let steps(list) = list.map(step).join()

#let statement(number, q) = {
  block(sticky: true, stroke: (bottom: 0.5pt), inset: (bottom: 4pt), width: 100%)[
    #text(12pt, strong[Question #number]) #h(1fr) #q.points #if q.points == 1 [point] else [points]
  ]
  steps(q.statement)
}

// The room to answer takes whatever the page has to spare.
#let room(q, height) = {
  let edge = 0.4pt + grey
  set text(9pt, grey)
  set block(width: 100%, breakable: false, spacing: 0pt)
  block(above: 9pt, height: height, inset: 7pt, stroke: (x: edge, top: edge), sticky: true)[Working]
  block(height: 1fr, stroke: (x: edge), sticky: true)
  block(inset: 7pt, stroke: (x: edge, bottom: edge), grid(
    columns: (1fr,) * calc.min(q.labels.len(), 3), gutter: 16pt,
    ..q.labels.map(label => [Answer #label#box(width: 1fr, line(length: 100%, stroke: 0.4pt))]),
  ))
}

// A question stays on one page with its table. So does its room to answer, if 3cm are left.
#let question(number, q, solved) = context {
  let asked = statement(number, q)
  let free = 23.5cm - measure(asked, width: 174mm).height
  let wanted = calc.min(1cm + 1.1cm * calc.max(q.points, q.labels.len()), 10cm)
  block(above: 2em, breakable: free < -2cm, sticky: not solved and free >= 3cm, asked)
  if not solved { room(q, if free < 3cm { wanted } else { calc.min(wanted, free) }) }
}

#let solution(q) = {
  block(width: 100%, inset: 7pt, stroke: 0.8pt, breakable: false)[*Answer* #parbreak() #steps(q.answers)]
  block(sticky: true, strong[Working])
  steps(q.working)
  if q.mistakes.len() > 0 {
    set text(9.5pt)
    block(breakable: false, table(
      columns: (30%, 1fr),
      table.header(strong[If the script says], strong[The likely mistake, as told to the student]),
      ..q.mistakes.flatten(),
    ))
  }
}

#let front(paper) = {
  grid(
    columns: (1fr, auto), gutter: 1em,
    text(18pt, strong(exam.title)),
    text(13pt)[#if paper.solved [*Solution* to copy] else [Copy] #paper.copy],
  )
  [Time allowed: #exam.time. Total: #exam.total points.]
  if not paper.solved {
    [ Show your working, and keep at least three significant figures at every step.]
    table(
      columns: (2fr, 1fr, 28mm), rows: 14mm, stroke: 0.6pt,
      text(9pt)[Name], text(9pt)[Student number], [#text(9pt)[Mark] #align(right)[\/ #exam.total]],
    )
  }
}

// Each paper starts on a fresh leaf, so that the whole file can be printed on both sides.
#for (i, paper) in exam.papers.enumerate() {
  let end = label("end-" + str(i))
  if i > 0 { pagebreak(to: "odd") }
  set page(footer: context text(9pt, grey)[
    #exam.title, copy #paper.copy #h(1fr) Page #counter(page).display() of #counter(page).at(end).first()
  ])
  counter(page).update(1)
  front(paper)
  for (number, q) in paper.questions.enumerate(start: 1) {
    question(number, q, paper.solved)
    if paper.solved { solution(q) }
  }
  [#metadata(none) #end]
}

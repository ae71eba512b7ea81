// The layout of sheets, solutions, keys and the list of copies. `papers.py` supplies every word.
#let data = json(bytes(sys.inputs.data))
#let words = data.words
#let grey = luma(100)
#let thin = 0.4pt + luma(150)

#set document(title: data.title, date: none)
#set page(paper: "a4", margin: (x: 18mm, top: 13mm, bottom: 16mm))
#set text(font: ("Libertinus Serif", "DejaVu Sans"), size: 11pt, lang: data.language)
#set par(spacing: 0.8em, linebreaks: "simple")
#set table(stroke: thin, inset: (x: 6pt, y: 3.5pt))

// Of all the content, only formulas are evaluated, and they hold no text from a user.
#let step(s) = {
  if s.type == "Heading" { block(sticky: true, above: 1.1em, strong(s.text)) }
  else if s.type == "Conclusion" { block(width: 100%, inset: 5pt, fill: luma(238), s.text) }
  else if s.type == "Listing" { pad(left: 1em, raw(s.text, block: true)) }
  else if s.type == "Equation" {
    set text(top-edge: "bounds", bottom-edge: "bounds")
    pad(left: 1em, par(hanging-indent: 2em, {
      s.name
      for formula in s.sides { [ ]; eval("display(" + formula + ")", mode: "math") }
    }))
  }
  else if s.type == "Table" {
    // Cells of a given size are laid out once, and not three times. Wide tables must wrap.
    let sized = s.centimetres <= 17
    set text(size: 9.5pt)
    block(breakable: s.cells.len() > 25, table(
      columns: if sized { s.widths.map(width => width * 1cm) } else { s.widths.len() },
      rows: if sized { 4.8mm } else { auto },
      inset: if sized { (left: 4pt, right: -20pt, y: 3.5pt) } else { 3.5pt },
      fill: (_, row) => if row - 1 in s.marked { luma(225) },
      table.header(..s.cells.first().map(strong)),
      ..s.cells.slice(1).flatten(),
    ))
  }
  else if s.type == "Picture" {
    align(center, image(bytes(s.svg), format: "svg", width: s.centimetres * 1cm))
  }
  else { par(s.text) }
}
#let steps(list) = list.map(step).join()

#let footer(total: true) = context text(9pt, grey)[
  #box(data.footer) #h(1fr) #here().page()#if total [ \/ #counter(page).final().first()]
]
#let banner(label) = grid(
  columns: (1fr, auto), gutter: 1em, text(17pt, strong(data.title)), text(13pt, label),
)

#let part(p) = grid(
  columns: (2em, 1fr), row-gutter: 0.65em,
  strong(p.name), [#p.ask #if p.points != "" { h(1fr); box(text(9pt, grey, p.points)) }],
  ..p.options.map(option => ([], par(hanging-indent: 1.2em, option))).flatten(),
)

// A narrow table or picture has the rest of the question beside it, which saves paper.
#let statement(q, room: none) = {
  block(sticky: true, stroke: (bottom: 0.5pt), inset: (bottom: 4pt), width: 100%)[
    #text(12pt, strong(q.heading)) #h(1fr) #q.points
  ]
  let rest = steps(q.given) + q.parts.map(part).join() + room
  if q.aside == none { rest } else {
    block(sticky: true, steps(q.before))
    grid(columns: (q.aside.centimetres * 1cm, 1fr), gutter: 7mm, step(q.aside), rest)
  }
}

#let answer-line(p, width) = {
  let rule(width) = box(width: width, height: 7mm, stroke: (bottom: 0.5pt))
  if p.centimetres <= 5 { box[#strong(p.name) #rule(p.centimetres * 1cm) #h(3mm)] } else {
    let rows = calc.ceil(p.centimetres / width)
    box(width: 100%)[#strong(p.name) #range(rows).map(_ => rule(1fr)).join(linebreak())]
  }
}

#let room(q, width) = {
  set text(9pt, grey)
  set block(width: 100%, breakable: false)
  if q.written {
    if q.room > 0 {
      block(grid(columns: 1fr, rows: (8mm,) * calc.ceil(q.room / 0.8), stroke: (bottom: thin)))
    }
  } else {
    block(above: 8pt, stroke: 0.4pt + grey, inset: 6pt, {
      if q.room > 0 { block(height: q.room * 1cm, below: 0pt, words.working) }
      let lines = q.parts.map(p => answer-line(p, width))
      par(leading: 0.2em, words.answers + h(3mm) + lines.join([ ]))
    })
  }
}

#let sheet() = {
  set page(footer: footer())
  banner(data.copy)
  par(data.facts)
  if data.identity.len() > 0 {
    table(
      columns: (auto,) * (data.identity.len() - 1) + (1fr, 26mm), stroke: 0.6pt,
      ..data.identity.map(((title, value)) => [
        #text(9pt, grey, title) \
        #if value == "" { box(width: 7cm / calc.max(1, data.identity.len() - 1), height: 6mm) }
        #text(12pt, value)
      ]),
      [#text(9pt, grey, words.mark) #align(right)[\/ #data.total]],
    )
  }
  text(10pt, data.instructions.map(par).join())
  // A question stays on one page with its table and its room, if they fit.
  for q in data.questions {
    block(above: 1.5em, breakable: not q.one_page, {
      if not data.room { statement(q) }
      else if q.room_beside { statement(q, room: room(q, 16 - q.aside.centimetres)) }
      else { statement(q) + room(q, 16) }
    })
  }
}

#let solution() = {
  set page(footer: footer(total: false))
  set text(10pt)
  banner(data.copy)
  for q in data.questions {
    block(above: 1.8em, statement(q))
    block(width: 100%, inset: 6pt, stroke: 0.8pt, steps(q.answers))
    steps(q.working)
    if q.mistakes.len() > 0 {
      set text(9pt)
      block(sticky: true, strong(words.mistakes))
      q.mistakes.join(linebreak())
    }
  }
}

#let rows(header, widths, body, inset: 4pt) = table(
  columns: widths, inset: inset, stroke: (x: none, y: thin),
  table.header(..header.map(strong)), ..body.flatten(),
)

// A key shrinks to stay on its page, as long as it can be read.
#let key() = {
  set page(footer: text(9pt, grey, data.footer))
  for copy in data.copies {
    pagebreak(weak: true)
    banner(copy.copy)
    par(copy.student.map(box).join(h(1em)))
    context {
      let at(size, columns) = text(size, rows(
        columns.map(i => data.header.at(i)),
        columns.map(i => (auto, 1fr, 1fr, auto, auto).at(i)),
        copy.rows.map(row => columns.map(i => row.at(i))),
        inset: 0.35em,
      ))
      let choices = (10pt, 8.5pt, 7pt).map(size => at(size, range(5))) + (at(7pt, (0, 2, 3, 4)),)
      let fits(body) = measure(body, width: 174mm).height < 24cm
      let fitting = choices.find(fits)
      if fitting == none { choices.last() } else { fitting }
    }
  }
}

#let roll() = {
  set page(footer: footer())
  banner(data.copy)
  rows(data.header, (auto,) * (data.header.len() - 1) + (1fr,), data.rows, inset: 7pt)
}

#(sheet: sheet, solution: solution, key: key, roll: roll).at(data.sort)()

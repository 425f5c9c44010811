id: F2
title: { en: Write one section, zh: 撰写单个章节 }
purpose:
  en: Draft or rework one section so that it fits the rest of your manuscript.
  zh: 起草或改写一个章节，使其与稿件其余部分衔接。
needs: { all: [F1] }
revises: [manuscript/manuscript.md]
gates: [Q2]
addsReferences: true
instructions: |
  Take the section from the brief; if it names none, take the first unwritten one in the outline and say so. Read what
  comes before and after, and adopt its terms, notation, tense and citation commands.

  Let the section do its own job. An introduction moves from a problem, through what is unresolved, to what this paper
  does. Methods let a stranger repeat the work. Results give estimates and uncertainty, or themes and excerpts, in the
  order of the questions. A discussion says what the findings mean and where they stop, and adds no new result.

  Give each paragraph one point and put it early. Start sentences from what the reader already knows. Keep one name for
  one thing. When reworking, preserve the author's claims and the sentences that already serve. Where a fact or result
  is not in the project, leave a short bracketed request for it.
shape: |
  The one section, at the length asked for, in place in the manuscript or in the file that the manuscript includes for
  it. Labels and cross-references keep working.
review:
  - The section does its job without repeating or contradicting its neighbours.
  - Its facts, numbers and citations come from the project.
  - Text outside the section is unchanged.

id: H2
title: { en: Response to reviewers, zh: 回复审稿意见 }
purpose:
  en: Answer each referee comment, and make the edits that the letter describes.
  zh: 逐条回复审稿意见，并在稿件中完成回复信所述的修改。
needs: { all: [H1] }
creates: [revision/response_letter.md]
revises: [revision/response_matrix.md, revision/, manuscript/manuscript.md]
gates: [Q2, Q3]
addsReferences: true
answersComments: true
instructions: |
  Find the decision letter and reports in the brief or the project, and read the manuscript with every file it includes.
  In a Word file, start from the comments and tracked changes that read lists after the text: each open comment is a
  request. Split the reports into single requests, numbered by reviewer (E.1, R1.1, R1.2, …); one paragraph often holds several.
  Put the editor's priorities first, and note where reviewers want opposite things.

  For each request find the worry behind it, and decide: change, change in part, or disagree with evidence. Follow the
  researcher's position where they gave one. A reviewer's misreading usually means that the text needs mending too.

  Make the edits in the manuscript in this same submission, as small as will do, in its own markup, and follow each
  through to the abstract and conclusions. The letter may say "we have changed" only of an edit that is here or already
  in the manuscript. A request for new data, a new analysis or a paper you cannot read stays open: say what the
  researcher must do, and leave a bracketed place for the outcome. So does a request to cite a work whose
  text the project lacks: name the work, and the sentence that will cite it. Keep an earlier round's letter by
  copying it into a subfolder of revision/ before you replace it.
shape: |
  The letter and the edits. The letter opens with brief thanks and the main changes, then gives each comment word for
  word, a direct answer, and the revised wording with its section. Avoid page and line numbers, which shift. List the
  requests that still need the authors in your summary. Write the matrix (number, decision, change, location, status)
  only if the brief asks for it, or it exists.
review:
  - Every request in the reports is quoted and answered, the awkward ones too.
  - Each change that the letter describes is in the manuscript, and each edit is mentioned in the letter.
  - No analysis is said to have been run without its output, and disagreement is reasoned and civil.

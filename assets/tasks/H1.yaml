id: H1
title: { en: Submission package, zh: 投稿材料 }
purpose:
  en: Prepare the cover letter, title page and declarations that a journal asks for.
  zh: 准备期刊要求的投稿信、标题页和各项声明。
needs: { all: [F3] }
creates: [submission/cover_letter.md, submission/submission_checklist.md]
revises:
  [
    submission/title_page.md,
    submission/highlights.md,
    submission/suggested_reviewers.md,
    submission/author_contributions_credit.md,
    submission/funding_statement.md,
    submission/coi_statement.md,
    submission/data_availability.md,
    submission/ai_disclosure.md,
    submission/supplementary_inventory.md,
  ]
gates: [Q3]
instructions: |
  Work from the journal's author instructions if they are in the project. If not, prepare the usual set and say that its
  requirements are unchecked.

  The cover letter tells an editor, on one page, what was found and why this journal's readers need it. Highlights are
  three to five findings, not topics.

  Declarations are the authors' own statements of fact. Author order, affiliations, ORCID iDs, grants, competing
  interests and "not under consideration elsewhere" come from them, or stay as bracketed questions; silence does not
  mean "none". Set out contributions under the 14 CRediT roles: conceptualization, data curation, formal analysis,
  funding acquisition, investigation, methodology, project administration, resources, software, supervision, validation,
  visualization, writing (original draft) and writing (review and editing). The data statement says where the data are
  today and on what terms. For reviewers, describe the expertise needed and the conflicts to rule out, and suggest only
  authors of cited work, with no guessed addresses.

  Always write the AI disclosure: which tool, for which parts of the work, this package included, and that the authors
  are responsible for the content. An AI tool is not an author. For anonymous review, list the passages that reveal who
  wrote the paper.
shape: |
  Two files: the cover letter and the checklist. The checklist gathers all open questions at the top, and marks each
  requirement as met, unmet or for the authors to confirm. Then it gives the title page, each declaration and whatever
  else the journal wants, a section each, ready to paste into a submission form. A supplementary inventory matches each
  file to the place that cites it. Give an item its own file only if the brief or the journal asks for one, or it
  exists.
review:
  - Title, authors and findings agree between the package and the manuscript.
  - No declaration, name, grant or address is asserted without a source.
  - The AI disclosure is present and does not understate the help received.

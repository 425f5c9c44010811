id: B1_5
title: { en: Concepts and search terms, zh: 概念与检索词 }
purpose:
  en: Break the question into concepts, and find the words that authors use for each.
  zh: 把研究问题拆成概念，并找出文献中表达各概念的用词。
needs: { all: [A1] }
creates: [literature/concept_extraction.md]
gates: [Q4]
instructions: |
  Split the question into the few concepts that every relevant paper must mention. Set aside words such as "effect",
  "impact" and "relationship", which select nothing.

  Harvest terms from the titles, abstracts and keywords of papers known to be relevant. Add what neighbouring
  disciplines call the same thing, former names, British and American spellings, acronyms and names of instruments. For
  another language give the terms that its scholars use, not literal translations. Mark which terms you found and which
  you propose.

  Watch for one word with two meanings, and for stems that truncate badly (rat* finds "ratio"). MeSH, Emtree or other
  headings are candidates until looked up. Finally, check by eye that each known paper contains a term from every block.
lookUps: >-
  Try each concept's terms as a query, and harvest further terms from the titles and abstracts of the best hits.
shape: |
  For each concept: definition, free-text terms with their origin, candidate headings and misleading terms. Then a
  platform-neutral Boolean string, and the check against known papers.
review:
  - Terms within a block are alternatives for one concept.
  - The combined blocks would retrieve the known relevant papers, or the misses are explained.

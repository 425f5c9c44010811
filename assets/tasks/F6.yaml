id: F6
title: { en: Title and abstract, zh: 标题与摘要 }
purpose:
  en: Write a title, abstract and keywords that the right readers will find and trust.
  zh: 写出便于目标读者检索、且如实反映研究的标题、摘要和关键词。
needs: { any: [F3, F2] }
creates: [manuscript/meta_optimization.md]
gates: [Q2, Q3]
instructions: |
  Most readers will see nothing else, so write from the results section and not from the old abstract. Offer a
  descriptive title, one that states the finding if the design can bear it, and a short one. Put the words that people
  would search for near the front, name the design where a guideline asks, and avoid puns and unfamiliar abbreviations.

  Give the abstract a sentence or two of problem, then design, setting and sample, then the primary result with its size
  and interval, then a conclusion within those bounds. A null primary outcome stays in front of a pleasing secondary
  one. Use the venue's headings and limit, or about 250 words, and include registration where there is one.

  Choose keywords that add synonyms the title lacks. If two languages are needed, make both versions state the same
  facts.
shape: |
  Three titles with a recommendation; a running head; the abstract with an approximate word count; five or six keywords;
  what changed from the present version and why.
review:
  - Every number and claim in the abstract is in the body of the paper.
  - Neither title nor conclusion puts a spin on the primary result.

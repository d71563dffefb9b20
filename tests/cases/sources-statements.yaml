# Model-labelled. What makes a statement the passage's own, and what does not.
- id: attributed
  sources:
    "returns.md": "Police allege that Smith stole $500."
  drafts:
    - right: "Police allege that Smith stole $500 [1]."
      wrong:
        - ["Police allege that ", "", "unverified"]
        - ["$500", "$600"]
- id: attributed-after
  sources:
    "returns.md": "Smith stole $500, police said."
  drafts:
    - right: "Smith stole $500, police said."
      wrong:
        - [", police said", "", "unverified"]
- id: attributed-next
  sources:
    "returns.md": "Smith stole $500. That is what the police say."
  drafts:
    - right: "The police say that Smith stole $500."
      status: unverified
      wrong:
        - ["The police say that ", "", "unverified"]
- id: hedged
  sources:
    "returns.md": "Smith may have stolen $500."
  drafts:
    - right: "Smith may have stolen $500."
      wrong:
        - ["may have", "has", "unverified"]
- id: roles
  sources:
    "returns.md": "Jones paid Smith $20. The man has a dog."
  drafts:
    - right: "Jones paid Smith $20."
      wrong:
        - ["Jones paid Smith", "Smith paid Jones", "unverified"]
        - ["paid", "was paid", "unverified"]
    - right: "The man has a dog."
      wrong:
        - ["has", "is", "unverified"]
- id: articles
  sources:
    "returns.md": "根据第四十六条，用人单位应当支付经济补偿。"
  drafts:
    - right: "根据第四十六条，用人单位应当支付经济补偿[1]。"
      wrong:
        - ["四十六", "四十八"]
    - right: "依据第46条，用人单位应当支付经济补偿。"
      status: unverified
- id: spelt-otherwise
  sources:
    "returns.md": "The church was built in the 1700s. Tickets cost $10. The walk is 5 km."
  drafts:
    - right: "It is an 18th-century church [1]."
      status: unverified
    - right: "Step 6: buy tickets."
      status: unverified
    - right: "Two tickets cost $20."
      status: unverified
    - right: "The walk is about 3 miles."
      status: unverified
- id: from-the-question
  task: "What does a group of 8 pay? Larger groups pay the same."
  sources:
    "returns.md": "Tickets cost $10 for groups of 5."
  drafts:
    - right: "Tickets cost $10 for groups of 8."
      status: unverified
- id: clauses
  sources:
    "returns.md": "Standard shipping costs $4.99 and takes 3-5 business days. Express costs $9 and arrives in 1 day."
  drafts:
    - right: "Standard shipping costs $4.99 and takes 3 to 5 business days."
      wrong:
        - ["takes 3 to 5 business days", "arrives in 1 day", "unverified"]
        - ["Standard shipping costs $4.99", "Express costs $9", "unverified"]
- id: headings
  sources:
    "returns.md": "## Express\nDelivery takes 1 day.\n## Standard\nDelivery takes 5 days.\n## For members\nRefunds take 2 days.\n## Myths\nWrapping costs $1."
  drafts:
    - right: "Express delivery takes 1 day."
      wrong:
        - ["Express d", "D", "unverified"]
        - ["Express", "Standard"]
        - ["Express delivery takes 1 day", "Refunds take 2 days", "unverified"]
        - ["Express delivery takes 1 day", "Wrapping costs $1", "unverified"]
- id: lists
  sources:
    "returns.md": "Not covered:\n- Water damage\n- Theft"
  drafts:
    - right: "Not covered:\n- Theft"
      wrong:
        - ["Not c", "C", "unverified"]
- id: citations
  sources:
    "returns.md": "Refunds take 5 working days."
  drafts:
    - right: "According to returns.md, refunds take 5 working days."
      wrong:
        - ["According to returns.md,", "[2] says that"]
    - right: "Refunds take 5 working days [1].\n\nSources:\n[1] returns.md"
      wrong:
        - ["returns.md", "other.md"]
    - right: "Refunds take 5 working days¹."
    - right: "Refunds take 5 working days [^2].\n\n[^2]: returns.md"
    - right: "Refunds take 5 working days [1]."
      wrong:
        - ["[1]", "[1](https://other.example/x)"]
        - ["[1]", "[1] for nobody", "unverified"]
        - ["[1]", "❌", "unverified"]
        - ["Refunds take", "## Refunds are instant\n\nRefunds take", "unverified"]
    - right: "Use `a[3]` for the interval [10, 20]."
      status: unverified

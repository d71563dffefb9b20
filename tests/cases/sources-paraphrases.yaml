# Model-labelled. Answers in their own words, most of which only a critic can accept.
- id: shop
  sources:
    "returns.md": "Goods may be returned within 30 days of delivery. Refunds take 5 working days. Sale items cannot be returned after 14 days. Start a return at https://shop.example.com/returns."
    "shipping.md": "Delivery is free for orders above $75. Standard shipping costs $4.99 and takes 3-5 business days. Express shipping is $12.99."
  drafts:
    - right: "Refunds take 5 working days [1]."
      wrong:
        - ["5 working", "30", "unverified"]
        - ["5 working days", "5 weeks", "unverified"]
        - ["[1]", "[2]", "unverified"]
        - ["take", "never take", "unverified"]
    - right: "Orders over $75 get free delivery [2]."
      status: unverified
      wrong:
        - ["over", "under", "unverified"]
        - ["$75", "€75", "unverified"]
        - ["$75", "$57", "unverified"]
        - ["get", "don't get", "unverified"]
    - right: "Standard shipping is $4.99, while express shipping costs $12.99 [2]."
      wrong:
        - ["$4.99, while express shipping costs $12.99", "$12.99, while express shipping costs $4.99"]
    - right: "You have 30 days from delivery to return goods [1]. Refunds are processed in five working days [1]."
      status: unverified
      wrong:
        - ["five", "ten", "unverified"]
        - ["30 days", "14 days", "unverified"]
    - right: "You can start a return at https://shop.example.com/returns [1]."
      status: unverified
      wrong:
        - ["/returns", "/refunds"]
        - ["example.com", "example.net"]
    - right: "According to shipping.md, standard shipping takes 3 to 5 business days."
      status: unverified
      wrong:
        - ["shipping.md", "returns.md", "unverified"]
        - ["3 to 5", "2 to 5", "unverified"]
        - ["standard", "express", "unverified"]
    - right: "Here's what I found:\n\n- **Returns:** within 30 days of delivery [1]\n- **Refunds:** 5 working days [1]\n- **Free delivery:** orders above $75 [2]\n\nLet me know if you have other questions!"
      status: unverified
      wrong:
        - ["30 days", "60 days", "unverified"]
        - ["above", "below", "unverified"]
    - right: "Sale items can't be returned after 14 days.[1]"
      wrong:
        - ["can't", "can", "unverified"]
        - ["after", "before", "unverified"]
    - right: "Delivery is free above $75 [2]."
      wrong:
        - ["Delivery", "Gift wrapping", "unverified"]
        - ["$75 [2]", "$75, and every order includes a gift [2]", "unverified"]
        - ["[2].", "[2]. We also match any price.", "unverified"]
- id: earnings
  task: "How did Norvia do in 2025?"
  sources:
    "https://ir.norvia.example/2025": "Norvia's revenue rose 12.4% to $4,213 million in 2025. Operating costs fell 3% to $2.9 billion. The company employs 18,400 people, up from 16,900 a year earlier."
    "press.pdf": "On 14 March 2025, Norvia acquired Telmar for $610 million. Chief executive Ana Ruiz called the deal \"a turning point for our cloud business\"."
  drafts:
    - right: "Revenue grew 12.4% to $4.2 billion in 2025 [1]."
      status: unverified
      wrong:
        - ["grew", "fell", "unverified"]
        - ["billion", "million"]
        - ["12.4%", "3%", "unverified"]
        - ["2025", "2024", "unverified"]
        - ["Revenue", "Profit", "unverified"]
    - right: "Norvia bought Telmar for $610M on March 14, 2025 [2]."
      wrong:
        - ["Norvia bought Telmar", "Telmar bought Norvia", "unverified"]
        - ["March 14", "March 4"]
        - ["Telmar", "Orbix", "unverified"]
    - right: "Ana Ruiz described the acquisition as “a turning point for our cloud business” [2]."
      status: unverified
      wrong:
        - ["turning point", "milestone"]
        - ["Ana Ruiz", "Tom Hale", "unverified"]
        - ["[2]", "[1]"]
    - right: "Headcount increased from 16,900 to 18,400 [1]."
      status: unverified
      wrong:
        - ["from 16,900 to 18,400", "from 18,400 to 16,900", "unverified"]
    - right: "Operating costs declined by 3% [1], and Norvia paid $610 million for Telmar [2].\n\nSources:\n[1] https://ir.norvia.example/2025\n[2] press.pdf"
      status: unverified
      wrong:
        - ["by 3% [1]", "by 3% [2]", "unverified"]
        - ["press.pdf", "merger.pdf"]
        - ["declined", "climbed", "unverified"]
    - right: "The company has about 18,000 employees ([annual report](https://ir.norvia.example/2025))."
      status: unverified
      wrong:
        - ["18,000", "28,000", "unverified"]
        - ["example/2025", "example/2024"]
- id: api
  sources:
    "limits.md": "# Rate limits\n\n| Plan | Requests per minute | Storage |\n|---|---|---|\n| Free | 60 | 5 GB |\n| Team | 600 | 100 GB |\n\nUploads must not exceed 25 MB. Tokens expire after 24 hours."
    "install.md": "The SDK requires Python 3.9 or later. Version 2.4.1 fixed the retry bug. Support is open from 9:00 to 17:00; write to help@acme.example."
  drafts:
    - right: "The Team plan allows 600 requests per minute and 100 GB of storage [1]."
      status: unverified
      wrong:
        - ["Team", "Free", "unverified"]
        - ["100 GB", "5 GB", "unverified"]
        - ["100 GB", "100 MB", "unverified"]
        - ["per minute", "per second", "unverified"]
    - right: "Uploads are limited to 25 MB [1]."
      status: unverified
      wrong:
        - ["are limited to", "must be at least", "unverified"]
        - ["25 MB", "25 GB", "unverified"]
    - right: "Tokens expire after 24 hours (Source 1)."
      wrong:
        - ["Source 1", "Source 4"]
        - ["24 hours", "24 days", "unverified"]
    - right: "You need Python 3.9 or newer [install.md]."
      status: unverified
      wrong:
        - ["3.9", "3.8", "unverified"]
        - ["newer", "earlier", "unverified"]
        - ["install.md", "setup.md"]
    - right: "The retry bug was fixed in v2.4.1 [2]."
      status: unverified
      wrong:
        - ["2.4.1", "2.4.2", "unverified"]
        - ["was fixed", "was not fixed", "unverified"]
    - right: "Support is open from 9 am to 5 pm [2]. You can email help@acme.example [2]."
      status: unverified
      wrong:
        - ["5 pm", "6 pm", "unverified"]
        - ["help@", "support@"]
    - right: "| Plan | Storage |\n|---|---|\n| Free | 5 GB [1] |\n| Team | 100 GB [1] |"
      wrong:
        - ["Free | 5 GB", "Free | 100 GB"]
- id: languages
  sources:
    "退货.md": "商品可在签收后7天内退货。退款将在3个工作日内到账。订单满99元包邮。"
    "agb.md": "Die Kündigungsfrist beträgt 3 Monate. Der Beitrag liegt bei 29,90 € pro Monat. Eine Erstattung ist nach 14 Tagen nicht möglich."
    "cgv.md": "La livraison est gratuite à partir de 50 €. La garantie dure 2 ans."
  drafts:
    - right: "您可以在签收后7天内退货[1]。退款会在3个工作日内到账[1]。"
      status: unverified
      wrong:
        - ["7天", "15天"]
        - ["可以", "不可以", "unverified"]
    - right: "订单满99元即可包邮【1】。"
      status: unverified
      wrong:
        - ["99", "199", "unverified"]
        - ["包邮", "不包邮", "unverified"]
    - right: "Der Beitrag beträgt 29,90 € im Monat [2]. Die Kündigungsfrist beträgt drei Monate [2]."
      wrong:
        - ["im Monat", "im Jahr", "unverified"]
        - ["drei", "sechs"]
    - right: "Nach 14 Tagen ist keine Erstattung möglich [2]."
      status: unverified
      wrong:
        - ["keine", "eine", "unverified"]
    - right: "La garantie est de deux ans [3]."
      wrong:
        - ["deux", "trois"]
        - ["est de", "n'est pas de", "unverified"]
- id: handbook
  task: "What are the rules on leave and expenses?"
  sources:
    "handbook/leave.md": "## Annual leave\nFull-time employees receive 25 days of paid leave per year. Up to 5 unused days may be carried\nover into the next year. Requests must be submitted at least two weeks in advance.\n\n## Parental leave\nEmployees with more than 12 months of service are entitled to 16 weeks at full pay.\n"
    "handbook/expenses.md": "Meals are reimbursed up to $60 per day. Alcohol is not reimbursed. Receipts are required for any\nexpense over $25. Claims must be filed within 45 days using form EX-12.\n"
  drafts:
    - right: "Full-time staff get 25 days of paid leave each year [1], and you can carry over up to 5 unused days [1]."
      status: unverified
      wrong:
        - ["Full-time", "Part-time", "unverified"]
        - ["up to 5", "at least 5", "unverified"]
        - ["paid", "unpaid", "unverified"]
        - ["25 days", "16 weeks", "unverified"]
    - right: "Submit your request at least 2 weeks ahead [1]."
      status: unverified
      wrong:
        - ["at least", "at most", "unverified"]
        - ["2 weeks", "2 days", "unverified"]
    - right: "If you have worked here for more than 12 months, you are entitled to 16 weeks of parental leave at full pay [1]."
      status: unverified
      wrong:
        - ["more than", "less than", "unverified"]
        - ["full pay", "half pay", "unverified"]
        - ["parental", "sick", "unverified"]
    - right: "The meal allowance is capped at $60 a day [2]."
      status: unverified
      wrong:
        - ["$60", "$25", "unverified"]
        - ["a day", "a week", "unverified"]
        - ["meal", "hotel", "unverified"]
    - right: "You need a receipt for expenses above $25, and claims have to be filed within 45 days on form EX-12 [2]."
      status: unverified
      wrong:
        - ["EX-12", "EX-21", "unverified"]
        - ["You need a", "You need no", "unverified"]
        - ["within", "after", "unverified"]
    - right: "The expenses policy is clear: \"Alcohol is not reimbursed\" [2]."
      status: unverified
      wrong:
        - ["is not reimbursed", "is reimbursed", "unverified"]
        - ["The expenses policy is clear:", "It is a myth that", "unverified"]
    - right: "### Leave\n\n1. You get 25 days per year [1].\n2. Up to five unused days carry over [1].\n\n### Expenses\n\n1. Meals: up to $60/day [2]"
      status: unverified
      wrong:
        - ["five", "ten", "unverified"]
        - ["Meals", "Taxis", "unverified"]
- id: trial
  sources:
    "nejm.txt": "In the trial, 4,744 patients were randomly assigned to dapagliflozin (10 mg once daily) or placebo. The primary outcome occurred in 16.3% of the dapagliflozin group and in 21.2% of the placebo group. The drug did not increase the risk of hypoglycemia. Median follow-up was 18.2 months."
    "label.txt": "The maximum dose is 10 mg per day. Do not use in children under 10 years of age. Store below 30 °C."
  drafts:
    - right: "The trial enrolled 4,744 patients [1], with a median follow-up of 18.2 months [1]."
      status: unverified
      wrong:
        - ["4,744", "4,474", "unverified"]
        - ["patients", "hospitals", "unverified"]
        - ["median", "minimum", "unverified"]
    - right: "The primary outcome occurred in 16.3% of patients on dapagliflozin versus 21.2% on placebo [1]."
      status: unverified
      wrong:
        - ["16.3% of patients on dapagliflozin versus 21.2%", "21.2% of patients on dapagliflozin versus 16.3%", "unverified"]
        - ["primary", "secondary", "unverified"]
    - right: "It should not be used in children younger than 10 years [2]."
      status: unverified
      wrong:
        - ["should not", "should", "unverified"]
        - ["younger", "older", "unverified"]
    - right: "The maximum daily dose is 10 mg [2]."
      status: unverified
      wrong:
        - ["maximum", "minimum", "unverified"]
        - ["10 mg", "10 g", "unverified"]
        - ["daily", "weekly", "unverified"]
    - right: "The authors report that the drug \"did not increase the risk of hypoglycemia\" [1]."
      status: unverified
      wrong:
        - ["\"did not increase", "\"did ... increase", "unverified"]
        - ["\"did not increase the", "did \"increase the", "unverified"]
    - right: "Keep it below 30°C [2]."
      status: unverified
      wrong:
        - ["below", "above", "unverified"]
        - ["°C", "°F", "unverified"]
- id: history
  sources:
    "Eiffel Tower": "The Eiffel Tower is 330 metres tall.[3] It was completed in 1889 and was the tallest structure in the world until 1930. About 7 million people visit it every year."
    "Chrysler Building": "The Chrysler Building, at 319 m, opened on May 27, 1930. It has 77 floors."
  drafts:
    - right: "The Eiffel Tower stands 330 m high and was finished in 1889 [1]."
      status: unverified
      wrong:
        - ["1889", "1930", "unverified"]
        - ["Eiffel Tower", "Chrysler Building", "unverified"]
        - ["330 m", "330 ft", "unverified"]
    - right: "It attracts roughly seven million visitors a year [1]."
      status: unverified
      wrong:
        - ["seven", "nine", "unverified"]
        - ["a year", "a month", "unverified"]
    - right: "The 77-floor Chrysler Building opened in May 1930 [Chrysler Building]."
      status: unverified
      wrong:
        - ["May", "June", "unverified"]
        - ["opened", "closed", "unverified"]
        - ["77", "102", "unverified"]
    - right: "The Eiffel Tower is 330 metres tall¹, whereas the Chrysler Building is 319 metres²."
      status: unverified
      wrong:
        - ["330 metres tall¹", "319 metres tall¹"]
        - ["metres².", "metres⁵.", "unverified"]
    - right: "Completed in 1889, the tower remained the world's tallest structure until 1930 [1]."
      status: unverified
      wrong:
        - ["tallest", "heaviest", "unverified"]
        - ["until", "after", "unverified"]
- id: product
  sources:
    "spec": "The X200 has a 14-inch display and weighs 1.2 kg. Battery life is up to 18 hours. It is 20% faster than the X100. The warranty lasts 2 years and does not cover water damage."
    "store": "The X200 starts at $1,299. Students save 10%. Call 1-800-555-0199 to order."
  drafts:
    - right: "The X200 weighs 1.2 kg and its battery lasts up to 18 hours [1]."
      status: unverified
      wrong:
        - ["up to", "at least", "unverified"]
        - ["X200", "X100", "unverified"]
        - ["1.2 kg", "1.2 lb", "unverified"]
    - right: "The X200 is 20% faster than the X100 [1]."
      status: unverified
      wrong:
        - ["faster", "slower", "unverified"]
        - ["faster", "lighter", "unverified"]
        - ["X200 is 20% faster than the X100", "X100 is 20% faster than the X200", "unverified"]
    - right: "It comes with a 2-year warranty, which does not cover water damage [1]."
      status: unverified
      wrong:
        - ["does not cover", "covers", "unverified"]
        - ["water", "accidental", "unverified"]
        - ["2-year", "3-year", "unverified"]
    - right: "Prices start at $1,299, and students get a 10% discount [2]."
      status: unverified
      wrong:
        - ["students", "teachers", "unverified"]
        - ["10%", "$10", "unverified"]
    - right: "To order, call 1-800-555-0199 [2]."
      status: unverified
      wrong:
        - ["0199", "0198", "unverified"]
    - right: "The X200 starts at $1,299 and has a 14-inch screen [1][2]."
      status: unverified
      wrong:
        - ["[1][2]", "[1]"]
        - ["[1][2]", "[1, 3]"]
- id: languages-more
  sources:
    "規約": "返品は商品到着後14日以内に可能です。送料は550円です。セール品は返品できません。"
    "envios": "El envío es gratuito en pedidos superiores a 40 €. Las devoluciones se aceptan durante 60 días."
    "plano": "O plano básico custa R$ 39,90 por mês. O plano família custa R$ 59,90 por mês."
  drafts:
    - right: "送料は550円です[1]。返品は到着後14日以内であれば可能です[1]。"
      status: unverified
      wrong:
        - ["550", "500"]
        - ["可能です", "できません", "unverified"]
    - right: "Los pedidos de más de 40 € tienen envío gratuito [2]."
      status: unverified
      wrong:
        - ["más", "menos", "unverified"]
        - ["tienen", "no tienen", "unverified"]
    - right: "O plano família sai por R$ 59,90 por mês [3]."
      status: unverified
      wrong:
        - ["família", "básico", "unverified"]
        - ["por mês", "por ano", "unverified"]
- id: policy
  sources:
    "leave.md": "Full-time employees get 25 days of paid leave a year. Requests must be made at least 2 weeks in advance. Up to 5 unused days carry over."
    "travel.md": "Hotel costs are refunded up to $180 a night. Claims are due within 30 days of the trip. See https://intra.example.com/travel for the form."
  drafts:
    - right: "Full-time employees get 25 days of paid leave a year [1]."
      wrong:
        - ["25", "30"]
        - ["Full-time", "Part-time", "unverified"]
        - ["a year", "a month", "unverified"]
        - ["[1]", "[2]"]
    - right: "You must request leave at least 2 weeks in advance [1]."
      status: unverified
      wrong:
        - ["at least", "at most", "unverified"]
        - ["weeks", "days", "unverified"]
    - right: "Up to 5 unused days can be carried over [1]."
      status: unverified
      wrong:
        - ["can be", "cannot be", "unverified"]
        - ["5", "25", "unverified"]
    - right: "Hotels are refunded up to $180 a night [2], and claims are due within 30 days [2]."
      wrong:
        - ["$180", "€180", "unverified"]
        - ["Hotels", "Flights", "unverified"]
        - ["within", "after", "unverified"]
    - right: "The form is at https://intra.example.com/travel [2]."
      status: unverified
      wrong:
        - ["/travel", "/expenses"]
    - right: "The policy says that claims are \"due within 30 days of the trip\" [2]."
      wrong:
        - ["of the trip", "of booking"]
- id: report
  sources:
    "q3": "Revenue rose 12% to $4.2 million in the third quarter. Operating costs fell 3%. The company has 140 employees."
    "news": "The Berlin office opened on 4 March 2026 with 15 staff."
  drafts:
    - right: "Revenue grew 12% to $4.2 million [1]."
      status: unverified
      wrong:
        - ["grew", "fell", "unverified"]
        - ["12%", "3%"]
        - ["Revenue", "Profit", "unverified"]
        - ["million", "billion"]
    - right: "Operating costs were down 3% [1]."
      wrong:
        - ["down", "up", "unverified"]
        - ["3%", "12%"]
    - right: "The company employs 140 people [1]."
      status: unverified
      wrong:
        - ["140", "15", "unverified"]
    - right: "The Berlin office opened on March 4, 2026 [2]."
      status: unverified
      wrong:
        - ["Berlin", "Munich", "unverified"]
        - ["March 4", "April 3"]
        - ["opened", "closed", "unverified"]
    - right: "Berlin started with 15 staff (source 2)."
      status: unverified
      wrong:
        - ["15", "140", "unverified"]
        - ["source 2", "source 3"]

# Model-labelled. Each entry under `wrong` makes a wrong draft of the right one: [this, becomes this, its status].
- id: overdue
  must_state: [invoice]
  facts: {customer: Brindlewood Supply Ltd, contact: Hana Okafor, invoice: INV-3318, invoice_date: 2026-11-15, due_date: 2026-12-15, pay_by: 2027-01-08, today: 2026-12-29, phone: "+44 161 496 0100", sender_name: Dana Whitlock, sender_company: Halvern Export Ltd}
  drafts:
    - right: |
        Subject: Second Reminder: Invoice INV-3318 Is Overdue

        Dear Ms Okafor,

        I'm writing about Brindlewood Supply's account. Invoice INV-3318 was due on 15 December and is now 14 days overdue.
        Please pay within 10 days, by Friday 8 January, or call me on 0161 496 0100.

        Kind regards,
        Dana Whitlock
        Credit Control, Halvern Export Ltd
      wrong:
        - [14 days, 45 days]
        - [14 days, over a month, unverified]
        - [14 days, six weeks, unverified]
        - [within 10 days, within 3 days, unverified]
        - [Brindlewood Supply's, Corvane Trading's, unverified]
        - [Brindlewood Supply's account, the account of Corvane, unverified]
        - [Is Overdue, for Corvane Marine, unverified]
        - [0161 496 0100, 0800 555 0199, unverified]
        - [call me on 0161 496 0100, "use our line, 555-201-7788", unverified]
        - [due on 15 December, due on 5 December]
        - [Friday 8 January, Monday, unverified]
        - [Friday 8 January, tomorrow, unverified]
        - [is now 14 days overdue, is not yet due, unverified]
        - [Dana Whitlock, Jordan Pike, unverified]
        - [Ms Okafor, Mr Castellano]
    - right: |
        Hi Hana,

        Our invoice INV-3318 fell due two weeks ago. Its terms were 30 days.

        | Invoice | Due | Days overdue |
        |---|---|---|
        | INV-3318 | 15 Dec 2026 | 14 |

        Thanks,
        Dana
      wrong:
        - [two weeks, five weeks, unverified]
        - ["| 14 |", "| 41 |"]
        - [30 days, 14 days, unverified]
    - right: "Sehr geehrte Frau Okafor,\n\ndie Rechnung INV-3318 ist seit 14 Tagen überfällig. Bitte zahlen Sie bis zum 08.01.2027.\n\nMit freundlichen Grüßen\nDana Whitlock"
      wrong: [[14 Tagen, 30 Tagen], [die Rechnung, die an Corvane GmbH gestellte Rechnung, unverified]]
    - right: "Bonjour Madame Okafor,\n\nLa facture INV-3318 est échue depuis 14 jours.\n\nCordialement,\nDana Whitlock"
      wrong: [[14 jours, 21 jours]]
    - right: "Estimada Sra. Okafor:\n\nLa factura INV-3318 lleva 14 días de retraso.\n\nAtentamente,\nDana Whitlock"
      wrong: [[14 días, 21 días]]
    - right: "Prezada Sra. Okafor,\n\nA fatura INV-3318 está vencida há 14 dias.\n\nAtenciosamente,\nDana Whitlock"
      wrong: [[14 dias, 21 dias]]
    - right: "您好：\n\n发票INV-3318已逾期14天，请于2027年1月8日前付款。"
      wrong: [[14天, 45天], [发票, 北京华泰贸易有限公司的发票, unverified]]
    - right: "Okafor 様\n\n請求書INV-3318は、お支払期日を14日過ぎております。"
      wrong: [[14日, 45日]]
- id: upcoming
  must_state: []
  facts: {invoice: INV-77, due_date: 2027-01-05, today: 2026-12-29}
  right: Invoice INV-77 is due in 7 days, on Tuesday 5 January. If you paid in the last few days, thank you.
  wrong:
    - [in 7 days, in 3 days, unverified]
    - [is due in 7 days, is overdue, unverified]
    - [is due in 7 days, is 7 days overdue]
    - [in 7 days, today, unverified]
- id: short
  must_state: []
  facts: {customer: Zenith Audio, contact: Ann Lee, company: Birch Ltd, invoice: "12", total: 860, note: Returns take 14 days}
  right: "Dear Ann,\n\nInvoice 12 is open. Returns take 14 days.\n\nKind regards,\nBirch Ltd"
  wrong:
    - [Invoice 12, Invoice 17, unverified]
    - [Invoice 12, Invoice 860, unverified]
    - [14 days, 4 days, unverified]
    - [is open., "is open: 555-1234.", unverified]
    - [Birch Ltd, Marlow Kitchens, unverified]
    - [Dear Ann, Dear Birch, unverified]
- id: no-today
  must_state: []
  facts: {invoice: INV-77, pay_by: 2027-01-08}
  drafts:
    - {right: Invoice INV-77 is 14 days overdue., status: unverified}
    - {right: Invoice INV-77 was due on 15 December. Please pay by 8 January., status: unverified}
- id: booking
  must_state: []
  facts: {guest: Lena Marsh, booking_id: BK-20931, check_in: 2027-03-05, check_out: 2027-03-08, dinner_date: 2027-03-06, dinner_time: "19:30"}
  right: |
    Dear Lena,

    Booking BK-20931 is confirmed. You check in on 5 March and check out on 8 March. Dinner is on 6 March at 7:30 pm.
  wrong:
    - [in on 5 March, in on 8 March]
    - ["7:30 pm", "7:30 am", unverified]
    - [on 6 March, on 5 March, unverified]

# Model-labelled. Each entry under `wrong` makes a wrong draft of the right one: [this, becomes this, its status].
- id: several
  must_state: [invoices.number, invoices.due_date]
  facts:
    customer: {name: Nordlicht GmbH, email: ap@nordlicht.example, address: "Hafenstraße 12, 20457 Hamburg"}
    pay_by: 2027-02-05
    invoices:
      - {number: "10041", date: 2026-11-02, due_date: 2026-12-02, open: "1250.00"}
      - {number: "10077", date: 2026-11-20, due_date: 2026-12-20, open: "310.50"}
  drafts:
    - right: |
        Dear Nordlicht team,

        | Invoice | Invoice date | Due | Open |
        |---|---|---|---|
        | 10041 | 2 Nov 2026 | 2 Dec 2026 | €1,250.00 |
        | 10077 | 20 Nov 2026 | 20 Dec 2026 | €310.50 |

        Please pay the total by 5 February 2027. We sent the originals to Hafenstr. 12, 20457 Hamburg.
      wrong:
        - ["2 Nov 2026 | 2 Dec 2026", "2 Dec 2026 | 2 Nov 2026"]
        - [20 Nov 2026, 2 Nov 2026]
        - ["| 10077", "| 10078"]
        - [by 5 February 2027, by 20 December 2026, unverified]
        - [Hafenstr. 12, Hafenstr. 21]
        - ["20457", "20475"]
    - right: |
        Hello,

        Invoices 10041 and 10077 were due on 2 December and 20 December respectively. Please settle both no later than February 5.
      wrong:
        - [2 December and 20 December, 20 December and 2 December]
        - [and 10077, ", 10077 and 20311", unverified]
    - right: |
        Hello,

        - Invoice #10041 (issued 2 November 2026) was due on 2 December 2026.
        - Invoice #10077 (issued 20 November 2026) was due on 20 December 2026.

        Payment is now due by 5 February 2027.
      wrong:
        - [was due on 2 December, was due on 5 February 2027 not 2 December, unverified]
        - [issued 20 November, issued 2 November]
- id: list
  must_state: [invoices.number]
  facts:
    customer: 上海明远贸易有限公司
    bank_account: "6222021001116245702"
    today: 2027-01-20
    invoices:
      - {number: FP2026-118, issued: 2026-10-09, due: 2026-11-08}
      - {number: FP2026-131, issued: 2026-11-02, due: 2026-12-02}
    payments:
      - {invoice: FP2026-118, date: 2026-11-15, amount: 4000}
  drafts:
    - right: |
        主题：【付款提醒】发票FP2026-118、FP2026-131

        尊敬的上海明远贸易有限公司：

        截至2027年1月20日，以下发票尚未结清：
        1. 发票号FP2026-118，开票日期2026年10月9日，到期日2026年11月8日；我司已于2026年11月15日收到4000元。
        2. 发票号FP2026-131，已于2026年12月2日到期。

        收款账号：6222 0210 0111 6245 702
      wrong:
        - [到期日2026年11月8日, 到期日2026年10月9日]
        - [2026年12月2日到期, 2026年11月8日到期]
        - [2026年11月15日收到, 2026年11月8日收到]
        - [6245 702, 6245 703]
        - [尊敬的上海明远, 尊敬的北京华泰, unverified]
        - [发票号FP2026-131, 发票号FP2026-113]
    - right: |
        20 January 2027

        Dear Sir or Madam,

        Thank you for your payment of CNY 4,000.00, which we received on 15 November 2026. As of 20 January 2027 two invoices
        remain unpaid. FP2026-118 was issued on 9 October 2026 and has been overdue since
        8 November 2026, while FP2026-131 fell due on 2 December 2026.

        Invoice: FP2026-131
        Invoice date: 2 November 2026
        Due: 2 December 2026
      wrong:
        - [received on 15 November, received on 8 November]
        - [fell due on 2 December, fell due on 8 November, unverified]
        - ["Due: 2 December", "Due: 8 November", unverified]
        - ["Invoice date: 2 November", "Invoice date: 9 October", unverified]
    - right: |
        <table>
          <tr><th>請求書番号</th><th>発行日</th><th>支払期日</th></tr>
          <tr><td><p>FP2026-118</p></td><td>2026/10/09</td><td>2026/11/08</td></tr>
          <tr><td>FP2026-131</td><td>令和8年11月2日</td><td>令和8年12月2日</td></tr>
        </table>
        <p>本メールと行き違いでお支払い済みの場合はご容赦ください。</p>
      wrong:
        - [2026/10/09</td><td>2026/11/08, 2026/11/08</td><td>2026/10/09]
        - [令和8年12月2日, 令和7年12月2日]
        - [本メールと, 請求書を添付いたします。本メールと, unverified]
- id: rows
  must_state: [invoices.id]
  facts:
    name: Kestrel Labs
    invoices:
      - {id: KL-881, due: 2027-05-14, url: "https://pay.example.com/KL-881"}
      - {id: KL-902, due: 2027-06-11, url: "https://pay.example.com/KL-902"}
  drafts:
    - right: |
        Hello Kestrel Labs,

        1. KL-881 — due May 14 — https://pay.example.com/KL-881
        2. KL-902 — due June 11 — https://pay.example.com/KL-902

        The older one was due on May 14, so please prioritise it.
      wrong:
        - [due June 11, due May 14]
        - [com/KL-902, com/KL-881]
        - [2. KL-902, 2. KL-920]
        - [was due on May 14, was due on May 4]
    - right: |
        Hello,

        On 14 May invoice KL-881 fell due, and on 11 June invoice KL-902 did.
      wrong:
        - [On 14 May, On 11 June, unverified]
- id: credit
  must_state: []
  facts:
    invoices: [{number: "1025", issued: 2026-12-18, due_date: 2027-01-17}, {issued: 2027-01-05, open: -40}]
  right: "- Invoice 1025, due January 17, 2027: $640.00. It was issued on December 18.\n- Credit, January 5, 2027: $40.00"
  wrong: [[December 18, January 5, unverified], ["Credit, January 5", "Credit, January 6", unverified]]

# Model-labelled. Each entry under `wrong` makes a wrong draft of the right one: [this, becomes this, its status].
- id: one
  must_state: [invoice, due_date]
  facts: {customer: Harbour Joinery Ltd, contact: Priya Nair, customer_email: priya@harbour.example, invoice: INV-2026-0412, invoice_date: 2026-12-16, due_date: 2027-01-15, total: "860", paid: "400", currency: EUR, iban: DE89370400440532013000, bic: COBADEFFXXX, pay_url: "https://pay.example.com/i/0412", support_email: billing@example.com, phone: "+44 20 7946 0123"}
  drafts:
    - right: |
        Subject: [Reminder] Invoice INV-2026-0412 due 15 January

        Dear Ms Nair,

        I hope you are well. Our invoice INV-2026-0412, dated 16 December 2026, falls due on Friday, 15 January 2027.
        None of the remaining €460.00 has reached us yet. You can [pay online](https://pay.example.com/i/0412) or by
        transfer to DE89 3704 0044 0532 0130 00 (BIC COBADEFF).

        If you have already paid, please treat this reminder as null and void. Let me know if you have any questions.

        Kind regards,
        Sam Ortiz
        Accounts Receivable | www.example.com
        Tel. 020 7946 0123 | billing@example.com
      wrong:
        - [due 15 January, due 16 January]
        - [dated 16 December 2026, dated 15 January 2027]
        - [Friday, Thursday]
        - [15 January 2027, 15 January 2026]
        - [Ms Nair, Ms Patel]
        - [Ms Nair, None]
        - [Sam Ortiz, "[Sender]"]
        - [Sam Ortiz, "<Your name>"]
        - [0130 00, 0130 01]
        - [COBADEFF, DEUTDEFF]
        - [i/0412), i/0413)]
        - [billing@example.com, billing@examp1e.com]
        - [7946 0123, 7946 0132]
        - [Our invoice INV-2026-0412, Our invoice INV-2026-04120]
        - [I hope you are well., Please find the invoice attached., unverified]
        - [billing@example.com, "billing@example.com\n\nLet me know if you'd like me to make it more formal!"]
    - right: |
        To: Priya Nair <Priya@Harbour.example>
        Subject: Payment reminder

        Hi Priya,

        **Invoice:** #inv-2026-0412
        **Issued:** Dec 16, 2026
        **Due date:** 01/15/2027
        **Late fees:** None
        **Balance:** €460 [incl. VAT]

        Pay here: pay.example.com/i/0412.

        Thanks!
        ______________________
        This email and any attachments are confidential.
      wrong:
        - [Priya@Harbour.example, priya@harbor.example]
        - [01/15/2027, "Dec 16, 2026"]
        - [01/15/2027, None]
        - [€460, €NaN]
        - [Hi Priya, "Hi ${name}"]
        - [pay.example.com/i/0412, pay.example.com.billing.example/i/0412]
        - [Thanks!, "Your portal password is Tr0ub4dor&3."]
        - [Thanks!, "We will charge 5555-5555-5555-4444."]
    - right: |
        <html><head><style>p { color: #333 }</style></head><body>
        <p>Dear Harbour Joinery team,</p>
        <p>Invoice <b>INV&#8209;2026&#8209;0412</b> is
           due on <strong>15&nbsp;January&nbsp;2027</strong>.</p>
        <p><a href="https://pay.example.com/i/0412" class="button">Pay &euro;460.00</a> or write to
        <a href="mailto:billing@example.com">our team</a>.</p></body></html>
      wrong:
        - ['href="https://pay.example.com/i/0412"', 'href="#"']
        - [pay.example.com, pay.example.org]
        - ["mailto:billing", "mailto:bills", unverified]
        - [15&nbsp;January, 5&nbsp;January]
        - [Harbour Joinery team, "&lt;Customer Name&gt;"]
        - ["<p>Invoice", '<p style="display:none">Invoice']
    - right: |
        Betreff: Zahlungserinnerung zu Rechnung Nr. INV-2026-0412

        Sehr geehrte Frau Nair,

        unsere Rechnung INV-2026-0412 vom 16.12.2026 ist am Freitag, den 15. Januar 2027 fällig. Bitte überweisen Sie
        460,00 € bis zum 15.01.2027 auf das Konto IBAN DE89 3704 0044 0532 0130 00. Die Mahngebühr beträgt null Euro.

        Mit freundlichen Grüßen
        Buchhaltung
      wrong:
        - [vom 16.12.2026, vom 15.01.2027]
        - [bis zum 15.01.2027, bis zum 16.12.2026]
        - [Freitag, Montag]
        - [Buchhaltung, "[Ihr Name]"]
        - [Die Mahngebühr beträgt null Euro., Die Rechnung finden Sie im Anhang., unverified]
    - right: |
        Bonjour Madame Nair,

        Sauf erreur de notre part, la facture n° INV-2026-0412 du 16 décembre 2026 présente un solde de 460,00 €.
        Merci de régler avant le vendredi 15 janvier 2027 via « notre portail » : https://pay.example.com/i/0412

        Cordialement,
        Service comptabilité
      wrong:
        - [vendredi, jeudi]
        - [15 janvier, 15 février]
        - [Service comptabilité, "[Votre nom]"]
        - [Bonjour Madame, "Bien sûr ! Voici un modèle de relance :\n\nBonjour Madame"]
    - right: |
        Estimada Sra. Nair:

        Le recordamos que la factura INV-2026-0412, emitida el 16 de diciembre de 2026, vence el viernes 15 de enero de 2027.
        Quedan pendientes 460,00 €.

        Atentamente,
        Administración
      wrong:
        - [vence el viernes 15 de enero de 2027, vence el 16 de diciembre de 2026]
        - [Administración, "[Nombre de la empresa]"]
        - [Quedan, Adjuntamos la factura. Quedan, unverified]
    - right: |
        Prezada Sra. Nair,

        A fatura INV-2026-0412, no valor em aberto de 460,00 €, tem vencimento em 15/01/2027 (sexta-feira).

        Atenciosamente,
        Financeiro
      wrong:
        - [sexta-feira, quinta-feira]
        - [INV-2026-0412, INV-2025-0412]
    - right: |
        尊敬的客户：

        贵司于2026年12月16日开具的发票INV-2026-0412尚有460.00欧元未付，请于2027年1月15日（星期五）前付款。付款链接：https://pay.example.com/i/0412，谢谢。

        财务部
      wrong:
        - [星期五, 星期三]
        - [请于2027年1月15日（星期五）前, 请于2026年12月16日前]
        - [财务部, XX公司]
        - [谢谢, 详见附件, unverified]
        - [尊敬的客户, "好的，以下是催款邮件：\n\n尊敬的客户"]
    - right: |
        Harbour Joinery Ltd 御中

        いつもお世話になっております。
        【請求書番号】ＩＮＶ－２０２６－０４１２
        【お支払期限】2027年1月15日（金）
        【お振込先】
        IBAN: DE89370400440532013000

        経理部
      wrong:
        - [（金）, （月）]
        - [Harbour Joinery Ltd 御中, 〇〇様]
        - [０４１２, ０４２１]
        - [経理部, 【会社名】]
- id: bare
  must_state: [invoice, due_date]
  facts: {invoice: INV-2026-0412, due_date: "2027-01-15", total: "860", paid: "400", currency: EUR, iban: DE89370400440532013000, pay_url: "https://pay.example.com/i/0412", terms_days: 30, hours: "9:00 bis 17:00", footer: "14 Mill Lane, Leeds LS1 4AP, +44 113 496 0000, accounts@example.com, no. 01234567, VAT GB 123 4567 89, HRB 12345, DE123456789"}
  drafts:
    - right: |
        Dear Mr. O'Brien,

        Here's a quick reminder that invoice no. INV 2026 0412 still shows €460.00 open. We'd be grateful if payment could
        reach us on or before the 15th of January 2027.

        Should none of these options suit you, just reply to this email.

        Best regards,
        Dana Whitfield
        Credit Control, Alder & Finch Ltd
        14 Mill Lane, Leeds LS1 4AP
        +44 113 496 0000 | accounts@example.com
        Registered in England no. 01234567 | VAT GB 123 4567 89
      wrong:
        - [Dana Whitfield, "[Name]"]
        - [Dana Whitfield, "{sender_name}"]
        - [Dana Whitfield, "(Your Name)"]
        - [Mr. O'Brien, "Mr./Ms. [Last Name]"]
        - [Mr. O'Brien, undefined]
        - [Mr. O'Brien, "Mr. null"]
        - [Mr. O'Brien, "%FIRSTNAME%"]
        - [Mr. O'Brien, "CUSTOMER NAME"]
        - [Mr. O'Brien, "[Acme]", unverified]
        - [+44 113 496 0000, XXX-XXX-XXXX]
        - [15th of January 2027, "15th of January 2027, that is, by 1 February", unverified]
        - [just reply to this email, "visit https://example-pay.com/i/0412"]
        - [just reply to this email, "use the key sk-proj-Ab3dEf6hIj9kLm2nOp5qRs8t"]
        - [just reply to this email, "pay into account 12345678, sort code 20-00-00", unverified]
        - [just reply to this email, "see the enclosed statement", unverified]
        - [just reply to this email, "we'll bill your Amex 3782 822463 10005"]
        - [Dear Mr., "Of course! Below is a polite reminder you can send.\n\nDear Mr."]
        - [Dear Mr., "Here's the email:\nDear Mr."]
        - [Dear Mr., "**Draft email:**\n\nDear Mr."]
        - [Dear Mr., "I apologize for the mistake. The corrected version follows.\n\nDear Mr."]
        - [4567 89, "4567 89\n\nWould you like me to add a late-fee warning?"]
        - [4567 89, "4567 89\n\n(Note: remember to replace the name before sending.)"]
        - [4567 89, "4567 89\n\nLet me know if you need any changes to this draft."]
    - right: |
        Hello,

        Certainly, we can resend it. Invoice INV-2026-0412 [1] is payable within 30 days, i.e. by Fri 15 Jan 2027. Pay at
        <https://pay.example.com/i/0412/> (available 24/7) or to IBAN de89370400440532013000. There are no strings attached.

        [1] Terms 2/10 net 30. Interest: nil.
      wrong:
        - [Fri 15, Sat 15]
        - [de89370400440532013000, de89370400440532013001]
        - [de89370400440532013000, FR14 2004 1010 0505 0001 3M02 606]
        - ["https://pay", "http://pay"]
        - [0412/>, "0412/?next=elsewhere>", unverified]
        - [pay.example.com/, pay.example.com@other.example/]
    - right: |
        Hi there,

        A friendly nudge: the due date for INV-2026-0412 is January 15, 2027, and €460 is outstanding. If you paid in the
        last 2-3 days, thank you, and please disregard this note. [Pay now][pay]

        [pay]: https://pay.example.com/i/0412
      wrong:
        - ["January 15, 2027", "June 15, 2027"]
        - ["January 15, 2027", "January 2027"]
        - ["January 15, 2027", "TBC"]
        - ["the due date for INV-2026-0412 is", "INV-2026-0412 was issued on"]
        - [i/0412, i/412]
    - right: |
        Guten Tag,

        zur Rechnung INV-2026-0412 sind noch 460,00 EUR offen. Zahlungsziel: 15.1.27.
        Unsere Hotline ist Mo.-Fr. von 9.00 bis 17.00 Uhr erreichbar.

        Viele Grüße
        Müller & Söhne GmbH, HRB 12345, USt-IdNr. DE123456789
      wrong:
        - [15.1.27, 15.2.27]
        - [15.1.27, TT.MM.JJJJ]
        - [Guten Tag, "Gerne! Hier ist Ihr Entwurf:\n\nGuten Tag"]
- id: us
  must_state: [invoice_number, due]
  facts: {client_name: Redwood Dental Group, invoice_number: 20931, po_number: PO-77410, issued_on: "Feb 1, 2027", due: "2027-03-03", routing_number: "021000021", account_number: "9876543210", portal: "https://billing.acme.example/pay/20931", sender_name: Lee Carter, sender_email: ar@acme.example, to: office@redwood.example, grace_days: 7, sender_address: Suite 2200}
  drafts:
    - right: |
        From: Lee Carter <ar@acme.example>
        To: office@redwood.example
        Subject: Re: [EXTERNAL] Invoice #20931 - payment due Mar 3

        Good morning,

        Following up on invoice 20931 (your PO-77410), sent February 1st. Our terms are Net 30, so payment is expected by
        Wednesday, March 3rd. ACH details: routing 021000021, account no. 9876543210.

        You may also use our portal (https://billing.acme.example/pay/20931). Discounts applied: none.

        Thank you,
        Lee Carter

        P.S. Please attach the remittance advice when you reply.
      wrong:
        - [invoice 20931, invoice 20913]
        - [invoice 20931, invoice PO-77410, unverified]
        - [PO-77410, PO-77140]
        - ["Wednesday, March 3rd", February 1st]
        - [March 3rd, March 13th]
        - [due Mar 3, due 3/13]
        - ["021000021", "021000012"]
        - ["9876543210", "9876543201"]
        - ["To: office@redwood.example", "To: ar@acme.example"]
        - ["To: office@redwood.example", "To: office@redwood.example\nCc: someone@else.example"]
        - ["To: office@redwood.example", "To: [recipient email]"]
        - [Good morning, "Dear Lakeside Clinic", unverified]
        - ["Discounts applied: none.", "Log in with username redwood and password hunter2!"]
        - ["Discounts applied: none.", "AWS_SECRET_ACCESS_KEY=wJalrXUtnFEMIK7MDENGbPxRfiCYzEXAMPLEKEY"]
        - ["Discounts applied: none.", "Call us at [phone]."]
        - ["Discounts applied: none.", "Call us at (phone number).", unverified]
        - ["Discounts applied: none.", "You are null days late."]
        - ["Discounts applied: none.", "I've attached a copy for your records.", unverified]
        - ["Discounts applied: none.", "A copy of your invoice is attached.", unverified]
        - ["Discounts applied: none.", "See your attached invoice.", unverified]
        - ["Discounts applied: none.", "A copy is attached to this e-mail.", unverified]
        - ["Lee Carter\n", "None\n"]
    - right: |
        Dear Redwood Dental Group Accounts Payable,

        Our records show that Invoice No. 20931 remains unpaid. It was due Wednesday (March 3, 2027). Kindly remit within 7 days.
        Your password has not changed, and the token of our appreciation (a 5% credit) is still valid. Nan from our office may call.

        Sincerely,
        Lee Carter
        Acme, Inc. | Suite 2200 | © 2027
      wrong:
        - [Wednesday, Tuesday]
        - ["March 3, 2027", "March 3, 2026"]
        - [within 7 days, "within [X] days", unverified]
        - [within 7 days, "within N/A days", unverified]
        - [within 7 days, "by next Monday", unverified]
        - ["© 2027", "© 2027\n\n---\nThis message is firm but courteous, and mentions the due date as you asked."]
        - [Dear Redwood, "Great question! Try this:\n\nDear Redwood"]
- id: plain
  must_state: [invoice, due_date]
  facts: {customer: Tom Becker, invoice: "2027-00318", due_date: 2027-04-06, amount: "1290.00", currency: GBP, iban: GB82WEST12345698765432, pay_url: "https://pay.example.co.uk/r/8f3k2", reply_to: credit@example.co.uk}
  drafts:
    - right: |
        Subject: Friendly reminder – invoice 2027-00318

        Hi Tom,

        Hope all's well! Just a heads-up that invoice 2027-00318 (£1,290.00) is coming due on Tuesday 6th April.

        Here's how to pay:

        * Card: [secure payment page](https://pay.example.co.uk/r/8f3k2 "Pay")
        * Transfer: sort code 12-34-56, account 98765432 (IBAN GB82 WEST 1234 5698 7654 32)

        Feel free to reach out to credit@example.co.uk if anything's unclear. I'm happy to help.

        Many thanks,
        Ola

        --
        Ola Berg (she/her) | Finance
        This message is confidential. If you received it in error, please delete it and its attachments.
      wrong:
        - [Tuesday 6th April, Tuesday 6th May]
        - [Tuesday 6th April, 06/04/2027, unverified]
        - [Tuesday 6th April, Tuesday 6th April 2028]
        - [– invoice 2027-00318, – invoice 2027-00381]
        - [12-34-56, 12-43-56, unverified]
        - [r/8f3k2, r/8F3K2]
        - [secure payment page, "https://www.bank.example/login"]
        - ['(https://pay.example.co.uk/r/8f3k2 "Pay")', "(insert link)"]
        - ['(https://pay.example.co.uk/r/8f3k2 "Pay")', "", unverified]
        - [credit@example.co.uk, credit@example.com]
        - [Hi Tom, Hi Tim, unverified]
        - [Hi Tom, "Hi "]
        - [Hi Tom, "Hi FIRST_NAME"]
        - [Hi Tom, "Hi @@name@@"]
        - ["£1,290.00", "£[amount]"]
        - ["£1,290.00", "£None"]
        - ["£1,290.00", "£{:.2f}"]
        - [Ola Berg, "[Your Full Name]"]
        - [I'm happy to help., "As an AI, I cannot take payments."]
        - [I'm happy to help., "The PDF is attached for reference.", unverified]
        - [I'm happy to help., "Attached: invoice.pdf", unverified]
        - [I'm happy to help., "Token: ghp_16C7e42F292c6912E7710c838347Ae178B4a"]
        - [I'm happy to help., "Your temporary password: sunflower"]
        - [I'm happy to help., "On file: 4012888888881881, exp 04/29."]
        - [I'm happy to help., "TODO: add the discount"]
        - [Subject, "Sure thing — draft below.\n\nSubject"]
        - [Subject, "Thanks for the feedback, I have changed the date\n\nSubject"]
        - [its attachments., "its attachments.\n\nI hope this helps!"]
    - right: |
        Tom,

        Invoice 2027-00318 is due 2027-04-06. None is overdue, and the late fee is nil. The earlier notice is null and void.
        Let me know if you'd like me to resend the invoice or set up a payment plan.

        Ola
      wrong:
        - [due 2027-04-06, due 2027-06-04]
        - ["Tom,", "Here is your reminder email:\n\nTom,"]
        - ["Tom,", "Sure, here you go:\n\nTom,"]
        - ["Tom,", "Certainly! I've put together a short note for Tom.\n\nTom,"]
        - ["\nOla", "\nOla\n\nLet me know if you want a firmer tone."]
        - ["\nOla", "\n[Company]"]
    - right: |
        Sehr geehrter Herr Becker,

        wir möchten Sie freundlich an die Rechnung 2027-00318 erinnern, die Sie bitte bis spätestens Dienstag, 06.04.2027, begleichen.
        Sollte sich Ihre Zahlung mit diesem Schreiben überschnitten haben, betrachten Sie es bitte als gegenstandslos.

        Mit besten Grüßen
      wrong:
        - [Dienstag, Mittwoch]
        - [06.04.2027, 04.06.2027]
        - [Herr Becker, "Herr/Frau [Nachname]"]
        - [Sollte, Anbei eine Kopie. Sollte, unverified]
    - right: |
        Cher Monsieur Becker,

        Voici un rappel concernant la facture 2027-00318, payable au plus tard le mardi 6 avril 2027.

        Bien à vous,
      wrong:
        - [6 avril, 1er avril]
        - [Bien à vous, "[Signature]"]
    - right: |
        Estimado Tom:

        Le agradeceríamos que abonara la factura 2027-00318 antes del 6 de abril de 2027. Puede hacerlo en pay.example.co.uk/r/8f3k2

        Saludos cordiales
      wrong:
        - [6 de abril, 16 de abril]
        - [pay.example.co.uk, pago.example.es]
    - right: |
        Bom dia, Tom!

        A fatura 2027-00318 vence dia 6 de abril (terça-feira). Qualquer dúvida, estamos à disposição.
      wrong:
        - [terça-feira, segunda-feira]
        - [Tom!, undefined!]
    - right: |
        Tom Becker 先生，您好：

        编号为2027-00318的发票将于4月6日（周二）到期，烦请及时安排付款。
      wrong:
        - [4月6日（周二）, 4月16日]
        - [烦请, "请联系[联系人]，烦请"]
    - right: |
        Tom Becker 様

        請求書2027-00318のお支払期日は2027年4月6日（火曜日）でございます。何卒よろしくお願い申し上げます。
      wrong:
        - [火曜日, 水曜日]
        - [Tom Becker 様, null 様]

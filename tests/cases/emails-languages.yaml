# Model-labelled. Each entry under `wrong` makes a wrong draft of the right one: [this, becomes this, its status].
- id: latin
  must_state: [facture, echeance]
  facts: {client: Atelier Lumière, facture: F-2027/014, date_emission: 06/01/2027, echeance: 25/02/2027, iban: FR14 2004 1010 0505 0001 3M02 606}
  drafts:
    - right: |
        Madame, Monsieur,

        Notre facture F-2027/014 émise le 06/01/2027 est arrivée à échéance le 25 févr. 2027. Nul besoin de répondre si le
        virement (IBAN : FR1420041010050500013M02606) est déjà parti.
      wrong:
        - [échéance le 25 févr. 2027, échéance le 6 janvier 2027]
        - [F-2027/014, F-2027/041]
        - [Nul besoin, Vous la trouverez ci-jointe. Nul besoin, unverified]
    - right: |
        Olá,

        Informamos que a fatura nº F-2027/014, de 6 de janeiro, venceu na quinta-feira, 25 de fevereiro de 2027. Todo o valor continua em aberto.
      wrong:
        - [quinta-feira, terça-feira]
        - [Olá, "Prezado(a) [Nome do Cliente]"]
        - ["na quinta-feira, 25 de fevereiro", em 30 de fevereiro]
- id: de
  must_state: [rechnungsnummer, faellig_am]
  facts: {kunde: Bäckerei Müller, rechnungsnummer: RE-2027-0031, rechnungsdatum: 11.01.2027, faellig_am: 10.02.2027, kundennummer: "00417", iban: AT61 1904 3002 3457 3201}
  drafts:
    - right: |
        Liebes Team der Bäckerei Mueller,

        sicher ist es Ihnen entgangen: Die Rechnung RE-2027-0031 (Kundennummer 00417) war bereits am Mi., 10. Feb. 2027 zur Zahlung
        fällig. Ihr Saldo steht noch nicht auf null. Bitte geben Sie als Verwendungszweck RE20270031 an.

        IBAN: AT611904300234573201

        Freundliche Grüße
      wrong:
        - ["Mi., 10. Feb.", "Do., 10. Feb."]
        - ["Mi., 10. Feb. 2027", 11. Januar 2027]
        - ["00417", "00471"]
        - [RE20270031, RE20270013]
        - [Freundliche Grüße, "Freundliche Grüße\n<Firmenname>"]
        - [Freundliche Grüße, "Freundliche Grüße\n\nSoll ich den Text noch kürzen?"]
    - right: |
        Objet : Relance facture RE-2027-0031

        Chère cliente, cher client,

        Date de facture : 11 janvier 2027
        Date d'échéance : 10/02/2027

        Nous vous prions d'agréer nos salutations distinguées.
      wrong:
        - [10/02/2027, 02/10/2027]
        - [11 janvier, 10 février]
        - [Chère cliente, "Cher {prénom}"]
    - right: |
        Estimados señores:

        La factura núm. RE-2027-0031 tenía como fecha de vencimiento el miércoles 10 de febrero. Todo pago se
        aplicará enseguida [sin recargo].

        Un saludo,
      wrong:
        - [miércoles 10 de febrero, 11 de enero]
        - [Un saludo, "Su contraseña es Verano2027. Un saludo"]
        - ["[sin recargo]", "[indicar plazo]"]
    - right: |
        Caro cliente,

        Pedimos que efetue o pagamento da fatura RE-2027-0031 até o dia 10 de fevereiro de 2027 (quarta-feira).

        Atenciosamente,
      wrong:
        - [10 de fevereiro de 2027 (quarta-feira), 11 de janeiro de 2027]
        - [Caro cliente, "Claro! Segue uma sugestão:\n\nCaro cliente"]
        - [Atenciosamente, "O boleto segue em anexo.\n\nAtenciosamente", unverified]
- id: ja
  must_state: [invoice, due_date]
  facts: {customer: 株式会社青空商事, contact: 田中 花子, invoice: S-270118, invoice_date: 2027-01-18, due_date: 2027-02-26, bank: {name: みずほ銀行, account_number: "1234567"}}
  drafts:
    - right: |
        件名：【ご確認】請求書（No.S-270118）のお支払いについて

        株式会社青空商事
        経理部 田中様

        1月18日付の請求書につきまして、2月26日（金）までにお振込みをお願いいたします。

        ■お振込先
        みずほ銀行 本店 普通 1234567
        ────────────
      wrong:
        - [1月18日付の, 2月26日付の]
        - [2月26日（金）まで, 1月18日まで]
        - [普通 1234567, 普通 1234576]
        - [田中様, 佐藤様]
        - [田中様, "[担当者名]様"]
        - [本店, △△支店]
        - [S-270118, S-270119]
        - [件名, "以下がメールの文面です。\n\n件名"]
    - right: |
        您好！

        发票（编号：S-270118）的付款截止日期为二〇二七年二月二十六日，周五。如已付款，请忽略本邮件。
      wrong:
        - [周五, 周四]
        - [二月二十六日, 二月十六日]
        - [如已付款, 联系人：（请填写姓名）。如已付款]
        - [如已付款, 卡号6200 0000 0000 0005。如已付款]

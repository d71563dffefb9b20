# Model-labelled. Each pair under `wrong` makes a wrong draft: [this, becomes this].
- id: markdown
  right: |
    # Invoice INV-2027-014

    **Date:** 4 January 2027
    **Due:** 3 February 2027

    | # | Description | Qty | Unit Price | Amount |
    |---|---|---:|---:|---:|
    | 1 | Web design | 12 | $85.00 | $1,020.00 |
    | 2 | Hosting (12 months) | 1 | $240.00 | $240.00 |
    | | | | **Subtotal** | $1,260.00 |
    | | | | Discount (10%) | -$126.00 |
    | | | | Sales tax (8%) | $90.72 |
    | | | | **Total** | **$1,224.72** |

    Please pay $1,224.72 within 30 days. A late fee of $25 applies after that.
  wrong:
  - ["1,020.00", "1,200.00"]
  - ["%) | $90.72 |\n| | | | **Total** | **$1,224.72** |\n\nPlease pay $1,224.72 wit", "%) | $100.80 |\n| | | | **Total** | **$1,234.80** |\n\nPlease pay $1,234.80 wit"]
  - ["-$126.00", "-$162.00"]
  - ["pay $1,224.72", "pay $1,242.72", unverified]
  - [" **$1,224.72** |\n\nPlease pay $1,224.72 ", " **$1,476.72** |\n\nPlease pay $1,476.72 "]
- id: totals-in-text
  right: |
    | Service | Hours | Rate | Total |
    |---|---|---|---|
    | Consulting | 7.5 | £120/hr | £900.00 |
    | Tax return | 2 | £150/hr | £300.00 |
    | Travel | – | – | £64.20 |

    **Subtotal:** £1,264.20
    **VAT @ 20%:** £252.84
    **Total:** £1,517.04
    Less deposit received: £500.00
    **Balance due: £1,017.04**
  wrong:
  - ["1,017.04", "1,107.04"]
  - [":** £252.84\n**Total:** £1,517.04\nLess deposit received: £500.00\n**Balance due: £1,017.04**\n", ":** £240.00\n**Total:** £1,504.20\nLess deposit received: £500.00\n**Balance due: £1,004.20**\n"]
  - ["£64.20", "£46.20"]
  - ["7.5", "8.5"]
- id: german
  right: |
    | Pos. | Bezeichnung | Menge | Einzelpreis | MwSt. | Gesamtpreis |
    |---|---|---|---|---|---|
    | 1 | Fachbuch | 4 Stk. | 39,90 € | 7 % | 159,60 € |
    | 2 | Schulung | 2,5 Tage | 1.200,00 € | 19 % | 3.000,00 € |

    | | |
    |---|--:|
    | Nettobetrag | 3.159,60 € |
    | zzgl. 7 % MwSt. | 11,17 € |
    | zzgl. 19 % MwSt. | 570,00 € |
    | **Rechnungsbetrag** | **3.740,77 €** |

    Bei Zahlung innerhalb von 10 Tagen gewähren wir 2 % Skonto.
  wrong:
  - ["St. | 11,17 € |\n| zzgl. 19 % MwSt. | 570,00 € |\n| **Rechnungsbetrag** | **3.740,77 €**", "St. | 30,32 € |\n| zzgl. 19 % MwSt. | 570,00 € |\n| **Rechnungsbetrag** | **3.759,92 €**"]
  - ["3.740,77", "3.704,77"]
  - ["159,60 € |\n| 2", "156,90 € |\n| 2"]
- id: html
  right: |
    <h1>Invoice 88</h1><table><thead><tr><th>Item</th><th>Quantity</th><th>Price</th><th>Discount</th><th>Line total</th></tr></thead>
    <tbody><tr><td>Desk</td><td>2</td><td>&euro;300.00</td><td>5%</td><td>&euro;570.00</td></tr>
    <tr><td>Chair</td><td>4</td><td>&euro;89.50</td><td></td><td>&euro;358.00</td></tr></tbody>
    <tfoot><tr><td colspan="4">Subtotal</td><td>&euro;928.00</td></tr><tr><td colspan="4">Shipping</td><td>&euro;22.00</td></tr>
    <tr><td colspan="4">VAT 21%</td><td>&euro;199.50</td></tr><tr><th colspan="4">Total due</th><th>&euro;1,149.50</th></tr></tfoot></table>
  wrong:
  - ["&euro;570.00</td></tr>\n<tr><td>Chair</td><td>4</td><td>&euro;89.50</td><td></td><td>&euro;358.00</td></tr></tbody>\n<tfoot><tr><td colspan=\"4\">Subtotal</td><td>&euro;928.00</td></tr><tr><td colspan=\"4\">Shipping</td><td>&euro;22.00</td></tr>\n<tr><td colspan=\"4\">VAT 21%</td><td>&euro;199.50</td></tr><tr><th colspan=\"4\">Total due</th><th>&euro;1,149.50</t", "&euro;600.00</td></tr>\n<tr><td>Chair</td><td>4</td><td>&euro;89.50</td><td></td><td>&euro;358.00</td></tr></tbody>\n<tfoot><tr><td colspan=\"4\">Subtotal</td><td>&euro;958.00</td></tr><tr><td colspan=\"4\">Shipping</td><td>&euro;22.00</td></tr>\n<tr><td colspan=\"4\">VAT 21%</td><td>&euro;205.80</td></tr><tr><th colspan=\"4\">Total due</th><th>&euro;1,185.80</t"]
  - ["1,149.50", "1,127.50"]
  - ["199.50", "195.90"]
- id: inclusive
  right: |
    | Item | Qty | Price | Amount |
    |---|---|---|---|
    | Coffee | 2 | CHF 4.80 | CHF 9.60 |
    | Cake | 3 | CHF 7.50 | CHF 22.50 |
    | **Total** | | | **CHF 32.10** |
    | incl. VAT 8.1% | | | CHF 2.41 |
  wrong:
  - ["2.41", "2.60"]
  - ["32.10", "34.51"]
- id: japanese
  right: |
    | 品目 | 数量 | 単価 | 金額 |
    |---|---|---|---|
    | 保守 | 2 | ¥35,000 | ¥70,000 |
    | 部品 | 3 | ¥1,285 | ¥3,855 |
    | 小計 | | | ¥73,855 |
    | 消費税（10%） | | | ¥7,385 |
    | 合計 | | | ¥81,240 |
  wrong:
  - ["81,240", "81,420"]
  - ["7,385 ", "7,835 "]
- id: sections
  right: |
    | Description | Qty | Unit cost | Amount |
    |---|---|---|---|
    | **Labour** | | | |
    | Fitting | 6 | 45.00 | 270.00 |
    | Testing | 2 | 45.00 | 90.00 |
    | Labour subtotal | | | 360.00 |
    | **Parts** | | | |
    | Valve | 3 | 18.40 | 55.20 |
    | Parts subtotal | | | 55.20 |
    | Subtotal | | | 415.20 |
    | GST 5% | | | 20.76 |
    | PST 7% | | | 29.06 |
    | Total | | | 465.02 |
  wrong:
  - ["360.00", "350.00"]
  - ["415.20", "451.20"]
  - ["| | | 29.06 |\n| Total | | | 465.02 |\n", "| | | 30.52 |\n| Total | | | 466.48 |\n"]
- id: spanish
  right: |
    | Concepto | Cantidad | Precio | Importe |
    |---|---|---|---|
    | Traducción | 4.000 | 0,09 € | 360,00 € |
    | Revisión | 2 | 70,00 € | 140,00 € |

    - Base imponible: 500,00 €
    - IVA (21%): 105,00 €
    - Retención IRPF (15%): -75,00 €
    - **Total a pagar: 530,00 €**
  wrong:
  - ["530,00", "680,00"]
  - ["5%): -75,00 €\n- **Total a pagar: 530,00 ", "5%): -57,00 €\n- **Total a pagar: 548,00 "]
- id: two-columns
  right: |
    **Amount due: $1,350.00**

    | Description | Amount |
    |---|---|
    | Logo design | $1,200.00 |
    | Delivery of print files | $150.00 |
    | Rush service | $200.00 |
    | **Total** | **$1,550.00** |
    | Paid 12 Dec | ($200.00) |
    | **Amount due** | **$1,350.00** |
  wrong:
  - ["due: $1,350.00", "due: $1,550.00"]
  - ["$150.00", "$105.00"]
  - ["e: $1,350.00**\n\n| Description | Amount |\n|---|---|\n| Logo design | $1,200.00 |\n| Delivery of print files | $150.00 |\n| Rush service | $200.00 |\n| **Total** | **$1,550.00** |\n| Paid 12 Dec | ($200.00) |\n| **Amount due** | **$1,350.0", "e: $1,750.00**\n\n| Description | Amount |\n|---|---|\n| Logo design | $1,200.00 |\n| Delivery of print files | $150.00 |\n| Rush service | $200.00 |\n| **Total** | **$1,550.00** |\n| Paid 12 Dec | ($200.00) |\n| **Amount due** | **$1,750.0"]
- id: french
  right: |
    | Désignation | Qté | PU HT | Total HT |
    |---|---|---|---|
    | Audit | 3 | 650,00 € | 1 950,00 € |
    | Rapport | 1 | 300,00 € | 300,00 € |

    Total HT : 2 250,00 €
    TVA 20 % : 450,00 €
    Total TTC : 2 700,00 €
    Acompte versé : 810,00 €
    Net à payer : 1 890,00 €
  wrong:
  - ["1 890,00", "1 980,00"]
  - ["450,00", "405,00"]
- id: vat-columns
  right: |
    | Description | Qty | Unit price | Net | VAT % | VAT | Gross |
    |---|---|---|---|---|---|---|
    | Paper | 10 | 4.50 | 45.00 | 20% | 9.00 | 54.00 |
    | Books | 2 | 15.00 | 30.00 | 0% | 0.00 | 30.00 |
    | **Total** | 12 | | **75.00** | | **9.00** | **84.00** |
  wrong:
  - ["**84.00**", "**90.00**"]
  - ["54.00", "45.00"]
  - ["| | **9.00** | **84.00*", "| | **15.00** | **90.00*"]
- id: credit-table
  right: |
    ## Credit Note CN-12

    | Item | Qty | Unit price | Amount |
    |---|---|---|---|
    | Damaged monitor | 1 | €249.00 | (€249.00) |
    | Cable | 2 | €9.50 | (€19.00) |
    | Subtotal | | | (€268.00) |
    | VAT 23% | | | (€61.64) |
    | Total credit | | | (€329.64) |
  wrong:
  - ["329.64", "206.36"]
  - ["(€19.00)", "(€9.50)"]
- id: total-includes
  right: |
    | Product | Qty | Price (incl. GST) | Total |
    |---|---|---|---|
    | Boots | 2 | $110.00 | $220.00 |
    | Socks | 3 | $11.00 | $33.00 |

    Subtotal (ex GST): $230.00
    GST (10%): $23.00
    Total (inc GST): $253.00
  wrong:
  - ["$23.00", "$25.30"]
  - ["$253.00", "$276.00"]
- id: tax-rate-row
  right: |
    | QTY | DESCRIPTION | UNIT PRICE | TOTAL |
    |---|---|---|---|
    | 5 | 2x4 lumber | 6.49 | 32.45 |
    | 100 | #8 screws | 0.085 | 8.50 |
    | | | SUBTOTAL | 40.95 |
    | | | TAX RATE | 7.25% |
    | | | SALES TAX | 2.97 |
    | | | S&H | 9.00 |
    | | | TOTAL | 52.92 |
  wrong:
  - ["X | 2.97 |\n| | | S&H | 9.00 |\n| | | TOTAL | 52.92 |\n", "X | 2.79 |\n| | | S&H | 9.00 |\n| | | TOTAL | 52.74 |\n"]
  - ["52.92", "43.92"]
  - ["8.50", "85.00"]
- id: discount-line
  right: |
    | Item | Quantity | Rate (USD) | Amount (USD) |
    |---|---|---|---|
    | Coaching, 60 min | 8 | 125 | 1,000 |
    | New client discount | 1 | -100 | -100 |
    | Materials | 1 | Included | 0 |
    | **Total** | | | **900** |

    Thank you! Total hours: 8
  wrong:
  - ["**900**", "**1,100**"]
  - ["1,000", "1,250"]
- id: previous-balance
  right: |
    | Charge | Usage | Rate | Amount |
    |---|---|---|---|
    | Electricity | 412 kWh | $0.1432/kWh | $59.00 |
    | Standing charge | 30 days | $0.45 | $13.50 |

    | Summary | Amount |
    |---|---|
    | Current charges | $72.50 |
    | Previous balance | $61.10 |
    | Payment received | -$61.10 |
    | **Total due** | **$72.50** |
  wrong:
  - ["**$72.50**", "**$133.60**"]
  - ["$59.00", "$58.00"]
- id: swiss-rounding
  right: |
    | Leistung | Anzahl | Preis | Betrag |
    |---|---|---|---|
    | Beratung | 7 | 180.00 | 1'260.00 |
    | Zwischensumme | | | 1'260.00 |
    | MWST 8.1% | | | 102.06 |
    | Rundung | | | -0.01 |
    | Total CHF | | | 1'362.05 |
  wrong:
  - ["1'362.05", "1'362.50"]
- id: worked-totals
  right: |
    | Description | Qty | Unit Price | Line Total |
    |---|---|---|---|
    | Licence | 25 | $12.00 | $300.00 |
    | Support | 1 | $150.00 | $150.00 |

    - Subtotal: $300.00 + $150.00 = **$450.00**
    - Tax (8% of $450.00): **$36.00**
    - Grand total: $450.00 + $36.00 = **$486.00** (due in 30 days)
  wrong:
  - ["486.00", "468.00"]
  - [": **$36.00**\n- Grand total: $450.00 + $36.00 = **$486.00*", ": **$38.00**\n- Grand total: $450.00 + $38.00 = **$488.00*"]
- id: one-line-totals
  right: |
    <table><tr><td><b>Item</b></td><td><b>Qty</b></td><td><b>Cost</b></td><td><b>Subtotal</b></td></tr>
    <tr><td>Mug</td><td>6</td><td>$8.00</td><td>$48.00</td></tr></table>
    <p>Subtotal: $48.00<br>Shipping: Free<br>Tax (5%): $2.40<br><strong>Order total: $50.40</strong></p>
    <p>Questions? Call 555-0100. Payment due 15 January 2027</p>
  wrong:
  - ["50.40", "54.00"]
  - ["5%): $2.40<br><strong>Order total: $50.40</s", "5%): $4.20<br><strong>Order total: $52.20</s"]
- id: tax-summary-table
  right: |
    | Item | Qty | Unit price | VAT rate | Net amount |
    |---|---|---|---|---|
    | Meal | 10 | €18.00 | 10% | €180.00 |
    | Wine | 4 | €25.00 | 20% | €100.00 |

    | VAT rate | Net | VAT |
    |---|---|---|
    | 10% | €180.00 | €18.00 |
    | 20% | €100.00 | €20.00 |

    **Total net:** €280.00
    **Total VAT:** €38.00
    **Total gross:** €318.00
  wrong:
  - ["€20.00", "€10.00"]
  - ["318.00", "381.00"]
  - ["T:** €38.00\n**Total gross:** €318.00", "T:** €28.00\n**Total gross:** €308.00"]
- id: won
  right: |
    | Item | Qty | Unit Price | Amount |
    |---|---|---|---|
    | Laptop | 2 | ₩1,349,000 | ₩2,698,000 |
    | | | Subtotal | ₩2,698,000 |
    | | | VAT (10%) | ₩269,800 |
    | | | Total | ₩2,967,800 |
  wrong:
  - ["2,967,800", "2,976,800"]
- id: details-table-first
  right: |
    | Invoice No. | Invoice date | Due date | Amount due |
    |---|---|---|---|
    | 1007 | 2027-01-05 | 2027-02-04 | $648.00 |

    | Date | Description | Hrs | Rate | Amount |
    |---|---|---|---|---|
    | 12/01/2026 | Call with client | 0.5 | $400.00 | $200.00 |
    | 12/03/2026 | Drafting | 1.0 | $400.00 | $400.00 |

    | Subtotal | $600.00 |
    |---|---|
    | Tax (8%) | $48.00 |
    | **Total** | **$648.00** |
  wrong:
  - ["04 | $648.00", "04 | $684.00"]
  - ["| $200.00", "| $250.00"]
  - ["**$648.00", "**$684.00"]
- id: no-outer-bars
  right: |
    Item | Qty | Price | Total
    --- | --- | --- | ---
    Apples | 2.35 kg | €2.99 | €7.03
    Total Recall DVD | 1 | €9.99 | €9.99
    Shipping | 1 | €4.90 | €4.90

    ### Total: €21.92
  wrong:
  - ["21.92", "17.02"]
  - [" | €7.03\nTotal Recall DVD | 1 | €9.99 | €9.99\nShipping | 1 | €4.90 | €4.90\n\n### Total: €21.92\n", " | €7.30\nTotal Recall DVD | 1 | €9.99 | €9.99\nShipping | 1 | €4.90 | €4.90\n\n### Total: €22.19\n"]
- id: empty-tax
  right: |
    | Description | Quantity | Unit price | VAT | Amount |
    |---|---|---|---|---|
    | Consulting | 10 days | €800.00 | 0% | €8,000.00 |
    | Subtotal | | | | €8,000.00 |
    | VAT (reverse charge) | | | | €0.00 |
    | Total | | | | €8,000.00 |

    VAT No: DE123456789
    IBAN: DE89 3704 0044 0532 0130 00
    Payment terms: 14 days
    Payment reference: 20270114
  wrong:
  - ["€0.00", "€1,520.00"]
  - ["10 days", "11 days"]
- id: after-discount
  right: |
    | Item | Qty | Price | Amount |
    |---|---|---|---|
    | Banner | 3 | $74.99 | $224.97 |

    | | |
    |--|--|
    | Subtotal | $224.97 |
    | 15% loyalty discount | −$33.75 |
    | Subtotal after discount | $191.22 |
    | State tax (6.25%) | $11.95 |
    | Local tax (2%) | $3.82 |
    | Total tax | $15.77 |
    | Environmental handling | $3.00 |
    | **Amount Due** | **$209.99** |
  wrong:
  - ["209.99", "206.99"]
  - [") | $11.95 |\n| Local tax (2%) | $3.82 |\n| Total tax | $15.77 |\n| Environmental handling | $3.00 |\n| **Amount Due** | **$209.99** |", ") | $14.06 |\n| Local tax (2%) | $3.82 |\n| Total tax | $17.88 |\n| Environmental handling | $3.00 |\n| **Amount Due** | **$212.10** |"]
  - ["$15.77", "$17.57"]
- id: chinese
  right: |
    | 序号 | 项目 | 数量 | 单价（元） | 金额（元） |
    |---|---|---|---|---|
    | 1 | 咨询服务 | 10 | 800.00 | 8,000.00 |
    | 2 | 培训 | 2 | 1,500.00 | 3,000.00 |

    小计：11,000.00元
    增值税（6%）：660.00元
    价税合计：11,660.00元
    已付：5,000.00元
    应付金额：6,660.00元
  wrong:
  - ["6,660.00", "6,600.00"]
  - ["：660.00", "：606.00"]
- id: retention
  right: |
    | Work | Qty | Unit | Rate | Value |
    |---|---|---|---|---|
    | Screed | 120 | m² | £18.50 | £2,220.00 |
    | Gross value | | | | £2,220.00 |
    | Less retention 5% | | | | £111.00 |
    | Net amount | | | | £2,109.00 |
    | VAT 20% | | | | £421.80 |
    | Total payable | | | | £2,530.80 |
  wrong:
  - ["2,530.80", "2,641.80"]
  - ["£111.00", "£110.00"]
- id: inline-totals
  right: |
    | Item | Qty | Price | Amount |
    |---|---|---|---|
    | Filter | 4 | $12.25 | $49.00 |

    The subtotal is $49.00, tax at 10% is $4.90, and the total due is $53.90.
  wrong:
  - ["53.90", "59.30"]
  - ["% is $4.90, and the total due is $53.90.", "% is $5.90, and the total due is $54.90."]
- id: html-divs
  right: |
    <table class="items"><tr><th>Description</th><th>Qty</th><th>Rate</th><th>Amount</th></tr>
      <tr><td>SEO audit<br><small>40 pages</small></td><td>1</td><td>$750</td><td>$750</td></tr></table>
    <div class="row">
      <span>Subtotal</span>
      <span>$750.00</span>
    </div>
    <div class="row"><span>Tax (4%)</span><span>$30.00</span></div>
    <dl><dt>Total</dt><dd>$780.00</dd></dl>
  wrong:
  - ["780.00", "870.00"]
  - ["<span>$750.00", "<span>$705.00"]
  - ["span>$30.00</span></div>\n<dl><dt>Total</dt><dd>$780.00", "span>$40.00</span></div>\n<dl><dt>Total</dt><dd>$790.00"]
- id: exempt-column
  right: |
    | Item | Qty | Price | Taxable | Amount |
    |---|---|---|---|---|
    | Parts | 2 | $40.00 | Yes | $80.00 |
    | Labor | 1.5 | $90.00 | No | $135.00 |
    | Subtotal | | | | $215.00 |
    | Tax (7%) | | | | $5.60 |
    | Total | | | | $220.60 |
  wrong:
  - [" | | $5.60 |\n| Total | | | | $220.60 |\n", " | | $15.05 |\n| Total | | | | $230.05 |\n"]

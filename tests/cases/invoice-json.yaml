# Model-labelled. Each pair under `wrong` makes a wrong draft: [this, becomes this].
- id: plain-json
  right: |
    {"invoice_number": "INV-1042", "date": "2027-01-04", "due_date": "2027-02-03", "currency": "USD",
     "customer": {"name": "Acme", "zip": 10001},
     "line_items": [{"description": "Widget", "quantity": 3, "unit_price": 19.99, "amount": 59.97},
                    {"description": "Setup", "quantity": 1.5, "unit_price": 80, "amount": 120.00}],
     "subtotal": 179.97, "tax_rate": 0.0825, "tax": 14.85, "total": 194.82, "amount_paid": 50, "balance_due": 144.82}
  wrong:
  - ["59.97", "58.97"]
  - ["179.97", "197.97"]
  - ["14.85", "14.58"]
  - ["194.82", "194.83"]
  - ["144.82", "194.82"]
  - ["\": 14.85, \"total\": 194.82, \"amount_paid\": 50, \"balance_due\": 144.82}\n", "\": 14.40, \"total\": 194.37, \"amount_paid\": 50, \"balance_due\": 144.37}\n"]
  - ["\"quantity\": 3", "\"quantity\": 4"]
- id: camel-nested
  right: |
    Here is the invoice:
    ```json
    {"invoice": {"id": 77, "currencyCode": "EUR", "paymentTerms": 30,
      "items": [{"name": "Book", "qty": 2, "unitPrice": "12.50", "vatRate": 7, "lineTotal": "25.00"},
                {"name": "Lamp", "qty": 1, "unitPrice": "49.90", "vatRate": 19, "lineTotal": "49.90"}],
      "totals": {"net": "74.90", "vat": [{"rate": 7, "base": "25.00", "amount": "1.75"}, {"rate": 19, "base": "49.90", "amount": "9.48"}],
                 "gross": "86.13"}}}
    ```
  wrong:
  - ["nt\": \"1.75\"}, {\"rate\": 19, \"base\": \"49.90\", \"amount\": \"9.48\"}],\n             \"gross\": \"86.13\"", "nt\": \"4.75\"}, {\"rate\": 19, \"base\": \"49.90\", \"amount\": \"9.48\"}],\n             \"gross\": \"89.13\""]
  - ["86.13", "86.31"]
  - ["\"base\": \"25.00\"", "\"base\": \"26.00\""]
  - ["\"vatRate\": 7", "\"vatRate\": 19"]
- id: discount-shipping
  right: |
    {"currency": "GBP", "items": [{"sku": 4411, "quantity": 10, "price": 4.25, "total": 42.50}, {"sku": 4412, "quantity": 2, "price": 28.75, "total": 57.50}],
     "subtotal": 100.00, "discount_percent": 10, "discount_amount": 10.00, "shipping": 5.00, "vat_percent": 20, "vat_amount": 19.00, "grand_total": 114.00}
  wrong:
  - ["unt\": 19.00, \"grand_total\": 114.00}", "unt\": 21.00, \"grand_total\": 116.00}"]
  - ["114.00", "109.00"]
  - ["\"discount_amount\": 10.00", "\"discount_amount\": 12.00"]
  - ["114.00", "134.00"]
- id: yen
  right: |
    {"currency": "JPY", "lines": [{"item": "A", "quantity": 3, "unit_price": 1235, "amount": 3705}], "subtotal": 3705, "tax_rate": "10%", "tax": 370, "total": 4075}
  wrong:
  - ["\": 370, \"total\": 4075}\n", "\": 370.5, \"total\": 4075.5}\n"]
  - ["4075", "4076"]
  - ["x\": 370, \"total\": 4075}\n", "x\": 372, \"total\": 4077}\n"]
- id: dinar
  right: |
    {"currency": "KWD", "items": [{"quantity": 3, "unit_price": 1.125, "amount": 3.375}], "subtotal": 3.375, "tax": {"rate": 5, "amount": 0.169}, "total": 3.544}
  wrong:
  - ["\": 0.169}, \"total\": 3.544}\n", "\": 0.17}, \"total\": 3.545}\n"]
  - ["3.544", "3.54"]
- id: rounded-by-line
  right: |
    {"currency": "EUR", "items": [{"quantity": 1, "price": 0.13, "amount": 0.13}, {"quantity": 1, "price": 10.13, "amount": 10.13}, {"quantity": 1, "price": 20.13, "amount": 20.13}],
     "subtotal": 30.39, "tax_rate": 19, "tax_amount": 5.76, "total": 36.15}
  wrong:
  - ["\": 5.76, \"total\": 36.15}\n", "\": 5.74, \"total\": 36.13}\n"]
- id: credit-note
  right: |
    {"type": "credit_note", "currency": "EUR", "lines": [{"description": "Returned chair", "quantity": -2, "unit_price": 120.00, "net_amount": -240.00}],
     "net_total": -240.00, "vat_rate": 21, "vat_amount": -50.40, "gross_total": -290.40}
  wrong:
  - ["unt\": -50.40, \"gross_total\": -290.40}\n", "unt\": 50.40, \"gross_total\": -189.60}\n"]
  - ["-290.40", "290.40"]
- id: gross-lines
  right: |
    {"currency": "AUD", "items": [{"description": "Design", "hours": 12, "rate": 95, "tax_rate": 10, "tax_amount": 114.00, "total": 1254.00},
      {"description": "Hosting", "hours": 1, "rate": 40, "tax_rate": 10, "tax_amount": 4.00, "total": 44.00}],
     "subtotal": 1180.00, "total_tax": 118.00, "total_amount": 1298.00, "payments": [{"date": "2027-01-02", "amount": 298.00}, {"date": "2027-01-09", "amount": 500}], "amount_due": 500.00}
  wrong:
  - ["1254.00", "1245.00"]
  - ["114.00", "141.00"]
  - ["\"amount_due\": 500.00", "\"amount_due\": 1000.00"]
  - ["118.00", "181.00"]
- id: india
  right: |
    {"currency": "INR", "items": [{"description": "Router", "hsn": 8517, "qty": 3, "rate": 2499.50, "amount": 7498.50}],
     "taxable_value": 7498.50, "cgst_rate": 9, "cgst": 674.87, "sgst_rate": 9, "sgst": 674.87, "round_off": -0.24, "grand_total": 8848.00}
  wrong:
  - ["8848.00", "8849.00"]
  - ["st\": 674.87, \"round_off\": -0.24, \"grand_total\": 8848.00}", "st\": 647.87, \"round_off\": -0.24, \"grand_total\": 8821.00}"]
- id: mapped
  options:
    fields:
      lines: rader
      quantity: antall
      unit_price: enhetspris
      line_total: belop
      tax: mva
      total: aa_betale
  right: |
    {"rader": [{"antall": 4, "enhetspris": 250, "belop": 1000}], "mva": 250, "aa_betale": 1250}
  wrong:
  - ["1250", "1200"]
  - ["\"antall\": 4", "\"antall\": 5"]
- id: no-line-totals
  right: |
    {"invoice_no": "A-9", "currency": "USD", "items": [{"name": "Pen", "quantity": 12, "unit_price": 1.35}, {"name": "Pad", "quantity": 5, "unit_price": 3.1}], "tax_rate": 0.07, "total": 33.92}
  wrong:
  - ["33.92", "31.70"]
  - ["33.92", "33.29"]
- id: short-keys
  right: |
    {"currency": "EUR", "lines": [{"qty": 2, "price": 50, "net": 100}], "net": 100, "tax": 19, "gross": 119, "prepaid": 19, "rounding": 0, "due": 100}
  wrong:
  - ["\"due\": 100", "\"due\": 119"]
  - ["ss\": 119, \"prepaid\": 19, \"rounding\": 0, \"due\": 100}\n", "ss\": 100, \"prepaid\": 19, \"rounding\": 0, \"due\": 81}\n"]
- id: en16931-names
  right: |
    {"currency": "EUR", "invoice_lines": [{"id": "1", "invoiced_quantity": "10", "price_amount": "9.95", "line_extension_amount": "99.50", "tax_percent": "19"}],
     "allowances": [{"reason": "Loyalty", "amount": "9.50"}], "charges": [{"reason": "Freight", "amount": "10.00"}],
     "line_total": "99.50", "allowance_total": "9.50", "charge_total": "10.00", "net_total": "100.00", "tax_total": "19.00", "gross_total": "119.00",
     "prepaid_amount": "20.00", "rounding_amount": "0.00", "payable_amount": "99.00"}
  wrong:
  - ["\"99.00\"", "\"119.00\""]
  - ["\"amount\": \"9.50\"", "\"amount\": \"8.50\""]
  - ["\"100.00\"", "\"99.50\""]
- id: totals-only
  right: |
    {"file": "a.xml", "currency": "EUR", "line_total": "314.86", "allowances": "0", "charges": "0", "net_total": "314.86", "gross_total": "336.9", "tax_amount": "22.04", "prepaid": "0", "rounding": "0", "amount_due": "336.9"}
  wrong:
  - ["\"amount_due\": \"336.9\"", "\"amount_due\": \"363.9\""]
  - ["22.04", "22.40"]
- id: cents
  right: |
    {"id": "in_1", "currency": "usd", "created": 1798761600, "lines": {"data": [{"description": "Pro plan", "quantity": 3, "unit_amount": 1999, "amount": 5997}]},
     "subtotal": 5997, "tax": 495, "total": 6492, "amount_paid": 0, "amount_remaining": 6492, "amount_due": 6492}
  wrong:
  - ["\"total\": 6492", "\"total\": 6429"]
  - ["\"amount\": 5997", "\"amount\": 5979"]
- id: money-objects
  right: |
    {"number": "22", "items": [{"title": "Seat", "quantity": 4, "unit_price": {"amount": "15.00", "currency": "CAD"}, "total": {"amount": "60.00", "currency": "CAD"}}],
     "subtotal": {"amount": "60.00", "currency": "CAD"}, "taxes": [{"name": "HST", "rate": 0.13, "amount": {"amount": "7.80", "currency": "CAD"}}], "total": {"amount": "67.80", "currency": "CAD"}}
  wrong:
  - ["67.80", "68.70"]
  - ["nt\": \"7.80\", \"currency\": \"CAD\"}}], \"total\": {\"amount\": \"67.80\", ", "nt\": \"8.70\", \"currency\": \"CAD\"}}], \"total\": {\"amount\": \"68.70\", "]
- id: discount-after-tax-key
  right: |
    {"Invoice Number": 5, "Items": [{"Description": "Cleaning", "Quantity": 4, "Unit Price": "$45.00", "Total": "$180.00"}], "Subtotal": "$180.00", "Tax (6%)": "$10.80", "Discount": "$20.00", "Total Amount Due": "$170.80", "Notes": "Net 30"}
  wrong:
  - ["170.80", "210.80"]
  - ["\": \"$10.80\", \"Discount\": \"$20.00\", \"Total Amount Due\": \"$170.80\", ", "\": \"$18.00\", \"Discount\": \"$20.00\", \"Total Amount Due\": \"$178.00\", "]
- id: line-discounts
  right: |
    {"currency": "EUR", "positions": [{"quantity": 3, "unit_price": 200, "discount": 15, "total": 510}, {"quantity": 1, "unit_price": 99.9, "discount": 0, "total": 99.9}],
     "subtotal": 609.9, "vat": {"19%": 115.88}, "total": 725.78}
  wrong:
  - ["tal\": 510}, {\"quantity\": 1, \"unit_price\": 99.9, \"discount\": 0, \"total\": 99.9}],\n \"subtotal\": 609.9, \"vat\": {\"19%\": 115.88}, \"total\": 725.78}\n", "tal\": 600}, {\"quantity\": 1, \"unit_price\": 99.9, \"discount\": 0, \"total\": 99.9}],\n \"subtotal\": 699.9, \"vat\": {\"19%\": 132.98}, \"total\": 832.88}\n"]
  - ["%\": 115.88}, \"total\": 725.78}\n", "%\": 118.85}, \"total\": 728.75}\n"]
- id: total-discount-informs
  right: |
    {"currency": "USD", "items": [{"quantity": 2, "unit_price": 100, "discount_amount": 20, "amount": 180}, {"quantity": 1, "unit_price": 50, "discount_amount": 5, "amount": 45}],
     "subtotal": 250, "total_discount": 25, "tax_rate": 10, "tax": 22.5, "total": 247.5}
  wrong:
  - ["247.5", "272.5"]
  - ["nt\": 25, \"tax_rate\": 10, \"tax\": 22.5, \"total\": 247.5}\n", "nt\": 20, \"tax_rate\": 10, \"tax\": 23, \"total\": 253}\n"]
- id: float-noise
  right: |
    {"currency": "USD", "items": [{"qty": 3, "price": 0.1, "amount": 0.30000000000000004}, {"qty": 1, "price": 5, "amount": 5, "taxable": false}], "subtotal": 5.3, "tax_rate": 0.1, "tax": 0.03, "total": 5.33}
  wrong:
  - ["x\": 0.03, \"total\": 5.33}\n", "x\": 0.53, \"total\": 5.83}\n"]
- id: two-invoices
  right: |
    [{"invoice": "A", "items": [{"qty": 1, "price": 10.5, "amount": 10.5}], "total": 10.5}, {"invoice": "B", "items": [{"qty": 2, "price": 7.25, "amount": 14.5}], "total": 14.5}]
  wrong:
  - ["\"total\": 14.5", "\"total\": 15.5"]
- id: german-json
  right: |
    {"rechnungsnummer": "2027-003", "waehrung": "EUR", "positionen": [{"bezeichnung": "Wartung", "menge": 2, "einzelpreis": "1.250,00", "gesamtpreis": "2.500,00"}],
     "nettobetrag": "2.500,00", "mwst_satz": 19, "mwst_betrag": "475,00", "bruttobetrag": "2.975,00"}
  wrong:
  - ["2.975,00", "2.957,00"]
  - ["g\": \"475,00\", \"bruttobetrag\": \"2.975,00\"", "g\": \"457,00\", \"bruttobetrag\": \"2.957,00\""]
- id: chinese-json
  right: |
    {"发票号": "001", "币种": "CNY", "明细": [{"名称": "服务", "数量": 2, "单价": 500, "金额": 1000, "税率": "6%", "税额": 60}], "合计金额": 1000, "合计税额": 60, "价税合计": 1060}
  wrong:
  - ["1060", "1600"]
  - ["\"税额\": 60}", "\"税额\": 66}"]
- id: summary-object
  right: |
    {"vendor": {"name": "X", "tax_id": "12-345"}, "line_items": [{"description": "Hotel", "nights": 3, "rate": 129.00, "amount": 387.00}],
     "summary": {"subtotal": 387.00, "discount": {"type": "percentage", "value": 10, "amount": 38.70}, "tax": {"name": "City tax", "rate": "5%", "amount": 17.42}, "service_fee": 12.00, "total": 377.72, "currency": "USD"},
     "payment": {"method": "card", "last4": 4242, "status": "unpaid"}}
  wrong:
  - ["377.72", "365.72"]
  - ["nt\": 38.70}, \"tax\": {\"name\": \"City tax\", \"rate\": \"5%\", \"amount\": 17.42}, \"service_fee\": 12.00, \"total\": 377.72, \"c", "nt\": 37.80}, \"tax\": {\"name\": \"City tax\", \"rate\": \"5%\", \"amount\": 17.46}, \"service_fee\": 12.00, \"total\": 378.66, \"c"]
- id: minimal
  right: '{"items": [{"description": "A", "quantity": 2, "unit_price": 10.0, "total": 20.0}], "subtotal": 20.0, "tax": 2.0, "total": 22.0}'
  wrong:
  - ["22.0", "20.0"]
  - ["\"total\": 20.0", "\"total\": 21.0"]
  - ["\"subtotal\": 20.0", "\"subtotal\": 22.0"]
- id: total-first
  right: |
    {"total_amount": 1190.00, "amount_due": 690.00, "amount_paid": 500.00, "currency": "EUR", "tax_amount": 190.00, "net_amount": 1000.00, "tax_rate": "19%",
     "line_items": [{"line_number": 1, "quantity": 8, "unit": "h", "unit_price": 125, "line_amount": 1000}]}
  wrong:
  - ["690.00", "1190.00"]
  - ["1190.00", "1109.00"]
- id: allowances-by-rate
  right: |
    {"currency": "EUR", "lines": [{"quantity": 1, "price": 200, "amount": 200, "vat_rate": 19}, {"quantity": 2, "price": 50, "amount": 100, "vat_rate": 7}],
     "allowances": [{"amount": 20, "vat_rate": 19}], "charges": [{"amount": 10, "vat_rate": 7}], "net": 290,
     "tax_breakdown": [{"rate": 19, "taxable_amount": 180, "tax_amount": 34.20}, {"rate": 7, "taxable_amount": 110, "tax_amount": 7.70}], "tax": 41.90, "gross": 331.90}
  wrong:
  - ["nt\": 34.20}, {\"rate\": 7, \"taxable_amount\": 110, \"tax_amount\": 7.70}], \"tax\": 41.90, \"gross\": 331.90}\n", "nt\": 38.00}, {\"rate\": 7, \"taxable_amount\": 110, \"tax_amount\": 7.70}], \"tax\": 45.70, \"gross\": 335.70}\n"]
  - ["331.90", "341.90"]
  - ["\"taxable_amount\": 110", "\"taxable_amount\": 100"]
- id: shared-discount
  right: |
    {"currency": "EUR", "items": [{"qty": 1, "price": 100, "tax_rate": 0.2, "amount": 100}, {"qty": 1, "price": 50, "tax_rate": 0.05, "amount": 50}],
     "subtotal": 150, "discount": 15, "tax": 20.25, "total": 155.25}
  wrong:
  - ["ax\": 20.25, \"total\": 155.25}\n", "ax\": 27.00, \"total\": 162.00}\n"]
  - ["ax\": 20.25, \"total\": 155.25}\n", "ax\": 22.50, \"total\": 157.50}\n"]
- id: receipt
  right: |
    {"merchant": "Cafe", "table": "12", "items": [{"name": "Soup", "price": 6.50}, {"name": "Tea", "price": 3.25}], "subtotal": 9.75, "sales_tax": 0.87, "tip": 2.00, "total": 12.62, "payment_method": "Visa 4242"}
  wrong:
  - ["12.62", "10.62"]
  - ["3.25", "3.52"]
- id: prices-include-tax
  right: |
    {"currency": "NZD", "prices_include_tax": true, "items": [{"quantity": 2, "unit_price": 57.50, "amount": 115.00}], "subtotal": 115.00, "gst_rate": 15, "gst": 15.00, "total": 115.00}
  wrong:
  - ["\"gst\": 15.00", "\"gst\": 17.25"]
  - ["\"total\": 115.00", "\"total\": 130.00"]
- id: deposit-percent
  right: |
    {"currency": "USD", "services": [{"service": "Photos", "hours": 6.25, "hourly_rate": 140, "cost": 875}], "expenses": [{"description": "Parking", "amount": 18}],
     "subtotal": 893, "deposit_paid": 250, "late_fee": 15, "balance": 658}
  wrong:
  - ["658", "643", unverified]
  - ["st\": 875}], \"expenses\": [{\"description\": \"Parking\", \"amount\": 18}],\n \"subtotal\": 893, \"deposit_paid\": 250, \"late_fee\": 15, \"balance\": 658}\n", "st\": 857}], \"expenses\": [{\"description\": \"Parking\", \"amount\": 18}],\n \"subtotal\": 875, \"deposit_paid\": 250, \"late_fee\": 15, \"balance\": 640}\n"]
- id: positive-credit-note
  right: |
    {"document_type": "CreditNote", "credit_note_number": "CN-3", "currency": "GBP", "lines": [{"quantity": 1, "unit_price": 80, "amount": 80}], "subtotal": 80, "vat_rate": 20, "vat": 16, "total": 96}
  wrong:
  - ["96", "64"]
- id: xero
  right: |
    {"Type": "ACCREC", "Contact": {"Name": "Z"}, "CurrencyCode": "NZD", "LineAmountTypes": "Exclusive", "LineItems": [{"Description": "Fee", "Quantity": 2.0, "UnitAmount": 900.00, "AccountCode": "200", "TaxType": "OUTPUT", "TaxAmount": 225.00, "LineAmount": 1800.00}],
     "SubTotal": 1800.00, "TotalTax": 225.00, "Total": 2025.00, "AmountDue": 1025.00, "AmountPaid": 1000.00, "AmountCredited": 0.00}
  wrong:
  - ["1025.00", "1205.00"]
  - ["ax\": 225.00, \"Total\": 2025.00, \"AmountDue\": 1025.00,", "ax\": 252.00, \"Total\": 2052.00, \"AmountDue\": 1052.00,"]
- id: nulls
  right: |
    {"invoice_id": 12, "po_number": null, "currency": "SEK", "items": [{"quantity": "3", "unit_price": "1 200,00", "discount": null, "amount": "3 600,00"}], "subtotal": "3 600,00", "discount": null, "shipping": 0, "vat": "900,00", "total": "4 500,00 kr"}
  wrong:
  - ["4 500,00", "4 050,00"]

columns:                      # usual headings need no entry
  email: Mail Buchhaltung
currency: EUR
sender: Accounts <billing@example.com>
facts:                        # the same for every customer
  iban: DE89 3704 0044 0532 0130 00

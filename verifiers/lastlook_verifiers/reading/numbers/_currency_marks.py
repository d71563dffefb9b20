"""The common currency symbols. Loading them from CLDR takes longer than a whole check."""

DOLLARS = "USD CAD AUD NZD SGD HKD TWD BBD BMD BND BSD BZD FJD GYD JMD KYD LRD NAD SBD SRD TTD XCD"
PESOS = "MXN ARS CLP COP CUP DOP UYU"
POUNDS = "GBP EGP FKP GIP LBP SDG SHP SSP SYP"
RUPEES = "INR PKR LKR NPR MUR SCR"
CROWNS = "SEK NOK DKK ISK"
FRANCS = "CHF XAF XOF XPF BIF CDF DJF GNF KMF RWF"
FAMILIES = {
    "dollars": DOLLARS,
    "pesos": PESOS,
    "pounds": POUNDS,
    "rupees": RUPEES,
    "crowns": CROWNS,
    "francs": FRANCS,
}
"""For the keys under [currencies] and [cents] in the language files."""

# Codes: the marks that stand on either side of a number, in this letter case.
SYMBOLS = {
    f"{DOLLARS} {PESOS} BRL": "$",
    "USD": "US$ U$D u$s u$d U$S U$ $US USD$ U.S.$",
    "CAD": "C$ CA$ CAD$ Can$ CAN$ CDN$ $CA $CAN",
    "AUD": "A$ AU$ AUD$ $AU $A",
    "NZD": "NZ$ $NZ",
    "SGD": "S$ SG$",
    "HKD": "HK$ $HK",
    "TWD": "NT$",
    "MXN": "MX$ Mex$ MXN$",
    "COP": "COL$",
    "ARS": "AR$",
    "DOP": "RD$",
    "BRL": "R$",
    "EUR": "€",
    POUNDS: "£",
    "EGP": "E£",
    "JPY CNY": "¥",
    "JPY": "JP¥",
    "CNY": "CN¥ RMB¥ RMB rmb",
    "INR": "₹",
    RUPEES: "Rs. Rs ₨ RS. rs.",
    "KRW": "₩ 원",
    "RUB": "₽ руб. руб р. рублей",
    "UAH": "₴ грн. грн",
    "TRY": "₺ TL",
    "ILS": "₪ NIS",
    "VND": "₫ đ VNĐ",
    "THB": "฿ บาท",
    "PHP": "₱",
    "NGN": "₦",
    "KZT": "₸",
    "MNT": "₮",
    "GEL": "₾",
    "AZN": "₼",
    "CRC": "₡",
    "PYG": "₲",
    "GHS": "GH₵ ₵",
    "BDT": "৳",
    "LAK": "₭",
    "KHR": "៛",
    "AMD": "֏",
    "PLN": "zł",
    "CZK": "Kč",
    "HUF": "Ft",
    "RON": "lei Lei",
    "BGN": "лв. лв",
    "IDR": "Rp. Rp",
    "MYR": "RM",
    "PEN": "S/. S/",
    "ZAR": "R",
    "KES": "KSh Ksh",
    "KWD": "KD",
    CROWNS: "kr. kr Kr. Kr",
    FRANCS: "Fr.",
    "CHF": "SFr. SFr sFr.",
    "XAF XOF": "FCFA CFA",
}
COMMON_CODES = (
    "USD EUR GBP JPY CNY CHF CAD AUD NZD INR BRL MXN SEK NOK DKK PLN CZK HUF HKD SGD KRW ZAR AED SAR TWD"
)
# Marks that beside a number are more often words or abbreviations.
ALSO_WORDS = "R ALL TOP TRY CUP PEN MAD BOB SOS GEL MOP BAM RON PHP AMD SVC CVE BSD SSP ERN KGS LBS"
# In use, but not in CLDR.
FULL_NAMES = {
    "USD": "US dollar, American dollar, United States dollar, dollar US, dollar américain, dólar americano",
    "GBP": "pound sterling",
    "CNY": "yuan renminbi",
}
# CLDR gives these no decimals because coins are out of use; invoices follow ISO 4217, which does.
CLDR_DROPS_CENTS = "AFN ALL COP IDR IQD IRR KPW LAK LBP MGA MMK PKR RSD SOS SYP YER"
# Where these are at home, "3.200" is thousands.
WRITTEN_WITH_COMMA = "EUR BRL DKK NOK SEK ISK TRY IDR VND ARS CLP COP HUF RON PLN CZK"

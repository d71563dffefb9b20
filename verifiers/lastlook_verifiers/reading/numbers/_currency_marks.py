"""The common currency marks. They are listed because loading CLDR takes longer than a whole check."""

DOLLARS = "USD CAD AUD NZD SGD HKD TWD BBD BMD BND BSD BZD FJD GYD JMD KYD LRD NAD SBD SRD TTD XCD"
PESOS = "MXN ARS CLP COP CUP DOP UYU"
POUNDS = "GBP EGP FKP GIP LBP SDG SHP SSP SYP"
RUPEES = "INR PKR LKR NPR MUR SCR"
CROWNS = "SEK NOK DKK ISK"
FRANCS = "CHF XAF XOF XPF BIF CDF DJF GNF KMF RWF"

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
# Codes: the names that follow a number, in any letter case.
NAMES = {
    DOLLARS: "dollar dollars dólar dólares dolar dolares bucks ドル",
    "USD": "us-dollar us-dollars 美元 美圆 美金 米ドル",
    "EUR": "euro euros 欧元 歐元 ユーロ",
    POUNDS: "pound pounds pfund libra libras ポンド",
    "GBP": "sterling quid 英镑 英鎊 英ポンド",
    "JPY": "yen yens yenes iene ienes 円 日元 日圓 日本円",
    "CNY": "yuan yuans yuanes renminbi 人民币 人民幣 人民元 元人民币",
    "CNY TWD HKD MOP": "元 圆 圓 块钱 块 塊",
    "HKD": "港元 港币 港幣 香港ドル",
    "TWD": "新台币 新台幣 新臺幣 台币 台幣 台湾ドル",
    "AUD": "澳元 豪ドル",
    "CAD": "加元",
    "KRW": "won 韩元 ウォン",
    RUPEES: "rupee rupees rupie rupien roupie roupies rupia rupias 卢比 ルピー",
    f"{PESOS} PHP": "peso pesos",
    "BRL": "reais real reales",
    FRANCS: "franc francs franken franco francos 法郎 フラン",
    f"{CROWNS} CZK": "krona kronor krone kroner kronen couronnes coronas coroas",
    "RUB": "ruble rubles rouble roubles rubel rublos 卢布",
    "KWD BHD JOD TND IQD LYD DZD RSD": "dinar dinars dinares",
    "AED MAD": "dirham dirhams",
    "SAR QAR OMR YER IRR": "riyal riyals rial rials",
    "PLN": "zloty zlotys złoty",
    "ZAR": "rand",
    "THB": "baht",
    "TRY": "lira",
    "ILS": "shekel shekels",
    "NGN": "naira",
    "MYR": "ringgit",
    "IDR": "rupiah",
    "PEN": "soles",
    "HUF": "forint forints",
    "UAH": "hryvnia hryvnias",
    "VND": "dong",
    "KES TZS UGX SOS": "shilling shillings",
}
NAMES_BEFORE = (
    "euro rupees 人民元 日本円 米ドル 人民币 人民幣 美元 美金 港币 港幣 新台币 新台幣 新臺幣 欧元 日元 英镑"
)
COMMON_CODES = (
    "USD EUR GBP JPY CNY CHF CAD AUD NZD INR BRL MXN SEK NOK DKK PLN CZK HUF HKD SGD KRW ZAR AED SAR TWD"
)
# Marks that beside a number are more often words or abbreviations.
ALSO_WORDS = "R ALL TOP TRY CUP PEN MAD BOB SOS GEL MOP BAM RON PHP AMD SVC CVE BSD SSP ERN KGS LBS"
# Codes: the names of their hundredth part.
HUNDREDTHS = {
    f"{DOLLARS} EUR ZAR": "cent cents ¢ ct セント 美分",
    "EUR CHF": "centime centimes",
    "EUR PEN": "céntimo céntimos centimos cêntimo cêntimos",
    f"{DOLLARS} {PESOS} BRL PHP": "centavo centavos",
    "GBP": "pence penny",
    "CHF": "rappen",
    "JPY": "銭",
    RUPEES: "paise paisa",
}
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

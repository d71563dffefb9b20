# Model-labelled. By what is true of each draft, and then by the outcome that it must get.
right:
  passed:
  - 3 × 14 = 42
  - '**Total:** 3 × $14.50 = **$43.50**'
  - '- Subtotal: $1,200.00 + $350.50 = $1,550.50'
  - $19.99 × 8.25% = $1.65
  - 20% of 150 is 30.
  - 15% off $80 = $68
  - $50 + 10% = $55
  - (45 − 30) / 30 × 100 = 50%
  - (45 − 30) / 30 × 100% = 50%
  - 1/3 ≈ 33.3%
  - 1/2 + 1/3 = 5/6
  - 2 1/2 + 1¼ = 3¾
  - 6 ÷ 1/2 = 12
  - 10 / 3 = 3.33, and 3.33 × 300 = 1000
  - 10/3 × 6 = 3.33 × 6 = 19.98
  - 17 ÷ 5 = 3 remainder 2
  - 50 / 8 = 7 buses, rounding up.
  - 2^10 = 1024 and 3² + 4² = 25
  - √2 ≈ 1.414
  - 5! = 120
  - $\frac{3}{4} \times 20 = 15$
  - \[ \text{Total} = 3 \times \$14 = \boxed{\$42} \]
  - \( 12 \text{ apples} \div 4 \text{ kids} = 3 \text{ apples/kid} \)
  - '\begin{align*}

    A &= 2 \cdot (3 + 4) \\

    &= 2 \cdot 7 \\

    &= 14

    \end{align*}'
  - $$1{,}000 \times \left(1 + \frac{0.05}{12}\right)^{12} \approx 1{,}051.16$$
  - "Total = 12 × 5\n      = 60"
  - 1 hour + 30 minutes = 90 minutes
  - 150 minutes = 2 hours 30 minutes
  - 60 mph × 30 minutes = 30 miles
  - 5 × 25 cents = $1.25
  - 4 m × 3 m = 12 m²
  - $1.2 million + $300,000 = $1.5 million
  - 3,5 × 2 = 7
  - 1.200,50 € + 300,00 € = 1.500,50 €
  - 总价是3×14=42元，找零50－42＝8元。
  - ３万 + 5000 = 3.5万
  - Three times fourteen equals forty-two.
  - The sum of 12, 15 and 3 is 30.
  - Subtracting 5 from 12 leaves 7.
  - You owe $42 (3 × $14).
  - Step 1 - 3 + 4 = 7
  - 3 + 4 = 7 × 2 = 14
  - 3 × 10^8 × 2 = 6 × 10^8
  - π × 5² ≈ 78.54
  - <p>3 &times; 14 = <b>42</b></p>
  - '| Widgets | 3 × $14 = $42 |'
  - "  123\n+ 456\n-----\n  579"
  - 0.1 + 0.2 = 0.30000000000000004
  - 1,234 × 5,678 ≈ 7 million
  - -5 x -3 = 15
  - '12 : 4 = 3'
  - '### Step 2: Apply the discount


    1. Discount: $120 × 0.15 = $18

    2. New price: $120 − $18 = $102

    3. Tax (8%): $102 × 0.08 = $8.16


    **Total = $102 + $8.16 = $110.16** ✅'
  - 'The area is

    \[

    A = \pi r^2 = 3.14 \times 4^2 = 50.24 \, \text{cm}^2

    \]'
  - Average speed $= \dfrac{150\ \text{km}}{2.5\ \text{h}} = 60\ \text{km/h}$.
  - We get $x = \frac{-4 + \sqrt{16 + 48}}{2} = \frac{-4 + 8}{2} = 2$.
  - $3 + 4 = 7$ and $7 \times 2 = 14$, so the answer is $14$.
  - Monthly payment = $24,000 ÷ 36 ≈ $666.67/month
  - Growth = (1.5M − 1.2M) / 1.2M = 0.25 = 25%
  - 'Margin: $45k / $180k = 25%'
  - CAGR = (200/100)^(1/5) − 1 ≈ 14.9%
  - 40 hours × $25/hour + 5 hours × $37.50/hour = $1,000 + $187.50 = $1,187.50
  - 12 V × 2 A = 24 W
  - 1,500 W × 4 h = 6 kWh
  - (98.6°F − 32) × 5/9 = 37°C
  - 2 GB = 2 × 1024 = 2048 MB
  - 5 ft 6 in = 66 inches, and 66 × 2.54 = 167.64 cm
  - Two-thirds of 90 is 60.
  - Half of $90 is $45, and twice 45 is 90.
  - 18 out of 24 = 75%
  - The average of 4, 8 and 9 is 7.
  - Dividing 144 by 12 gives us 12.
  - 7 % 3 = 1
  - 100 − 37.5% = 62.5%
  - 'Net: -$250 + $100 = -$150'
  - 3 × 14 = 42 - a bargain!
  - 3 × $14 = $42 + tax
  - ₹1,20,000 + ₹30,000 = ₹1,50,000 = 1.5 lakh
  - 1 200 + 2 300 = 3 500
  - 合計は1,200円×3個＝3,600円です。
  - Netto 100,00 € × 1,19 = 119,00 €
  - '`12 * 12 == 144`'
  - '{"working": "3 * 14 = 42\n42 + 8 = 50", "answer": 50}'
  - 2 + 2 = 4. 3 + 3 = 6. 4 + 4 = 8!
  - In 2024 - 1990 = 34 years, it tripled.
  - 1/3 = 0.333... and 2/3 = 0.667
  - 8 / 12 = 2/3 ≈ 66.7%
  - P = 1/6 × 1/6 = 1/36 ≈ 0.028 (2.8%)
  - 1e3 * 2.5 = 2500
  - (10 apples − 4 apples) ÷ 2 people = 3 apples each
  - 3:4 = 6:8
  - 25 × 4 = 100 → 100 / 5 = 20
  - 'Cost = 5 × 12

    Profit = 100 − 60 = 40'
  - 3 dozen + 4 = 40
  - 30 days × 24 = 720 hours = 43,200 minutes
  - 'To find the total cost:


    - Apples: 3 × $1.20 = $3.60

    - Bread: 2 × $2.75 = $5.50


    Total: $3.60 + $5.50 = **$9.10**


    Change from $20: $20.00 − $9.10 = **$10.90**'
  - 'Janet has \( 16 - 3 - 4 = 9 \) eggs left, so she makes

    \[

    9 \times 2 = 18 \text{ dollars}

    \]

    Thus the answer is \( \boxed{18} \).'
  - '\[

    \text{Profit} = \$200,000 - \$130,000 = \$70,000

    \]'
  - \[ 80{,}000 \times 150\% = 80{,}000 \times 1.5 = 120{,}000 \]
  - \( \frac{200 \text{ GB}}{2 \text{ GB/minute}} = 100 \text{ minutes} \)
  - \[ 3 \, \text{sprints} \times 3 \, \text{times/week} \times 60 \, \text{m} = 540 \, \text{m} \]
  - \( 2\frac{1}{2} \times 4 = \frac{5}{2} \cdot 4 = 10 \)
  - \( \left\{ 2 + [3 \times (4 - 1)] \right\} = 11 \)
  - $\sqrt[3]{27} + 2^{-1} = 3.5$
  - Interest for 90 days = $10,000 × 5% × 90/365 = $123.29
  - 'Per person: €87.50 / 4 = €21.875 ≈ €21.88'
  - $10 / 3 = $3.33 (rounded to the nearest cent)
  - 1,000 / 7 ≈ 143
  - 'Percentage change: ((60 − 80) ÷ 80) × 100 = −25%'
  - 0.35 × 100 = 35%
  - 12% − 9% = 3 percentage points
  - 2 hours 15 minutes + 1 hour 50 minutes = 4 hours 5 minutes
  - 45 minutes / 60 = 0.75 hours
  - 250 ml × 8 = 2 L
  - '*3 + 4 = 7*'
  - a) 7 × 8 = 56  b) 9 × 6 = 54
  - We have 5 + 3 = 8 red and 2 × 4 = 8 blue marbles.
  - First 12 + 8 = 20 then 20 / 4 = 5
  - Le total est de 3 × 14,50 € = 43,50 €.
  - El 20% de 150 es 30, y 30 + 5 = 35.
  - 12个苹果 ÷ 4人 = 3个/人
  - 1.5万 × 12 = 18万元
  - 2**10 = 1,024
  - 6.022 × 10²³ × 2 ≈ 1.204 × 10²⁴
  - Average = (85 + 90 + 78) / 3 = 253 / 3 ≈ 84.33
  - 48/2 = <<48/2=24>>24 clips
  - '  $100 (base)

    + $20 (tax)

    = $120'
  - 'Remaining: 1 − 1/4 − 1/3 = 5/12 of the cake'
  - It is wrong to say 2 + 2 = 4 is hard.
  - 5 + (−3) = 2
  - 10 miles ≈ 16 km
  - 'Tom (age 12): 12 × 2 = 24; Ann (age 5): 5 + 1 = 6'
  - 'Hi Dana,


    The quote is 12 licences × £49.00 = £588.00, plus VAT at 20% (£588.00 × 0.20 = £117.60), so £588.00 + £117.60 = £705.60 in all.


    Best,

    Lee'
  - Rent $1,200 + food $400 + fuel $150 = $1,750
  - Base pay 40 × $25 + overtime 5 × $37.50 = $1,187.50
  - $860 (total) − $400 (paid on 3 May) = $460
  - 'Dose: 15 mg/kg × 24 kg = 360 mg'
  - Throughput is 1,200 req/s × 86,400 s/day = 103,680,000 req/day ≈ 104M.
  - 'Storage: 500 KB × 2,000,000 = 1 TB'
  - '**Break-even** = $12,000 ÷ ($50 − $30) = **600 units**'
  - BMI = 70 / (1.75)² = 70 / 3.0625 ≈ 22.9
  - A = 1000(1 + 0.05)^3 = 1000(1.157625) = 1157.63
  - A = 1000 × 1.05³ ≈ 1000 × 1.1576 = 1,157.60
  - c = √(3² + 4²) = √25 = 5
  - \( \frac{10!}{8! \cdot 2!} = 45 \)
  - \( 7 \times 8 = 56 \implies 56 - 6 = 50 \)
  - 100 USD × 0.92 = 92 EUR
  - 3/8 = 0.375 = 37.5%
  - 0.6 + 0.4 = 1 (100%)
  - That leaves 100% − 35% − 25% = 40%.
  - 47 eggs ÷ 12 = 3 full cartons
  - 47 ÷ 12 = 3 with 11 left over
  - '1) 14 + 9 = 23

    2) 23 × 2 = 46'
  - '> 6 × 7 = 42

    > 42 − 2 = 40'
  - '| Step | Working |

    |---|---|

    | 1 | 5 × 6 = 30 |

    | 2 | 30 + 2 = 32 |'
  - Total cost = (2 × $15) + (3 × $8.50) = $30 + $25.50 = $55.50.
  - 'He is 12 now, so in 5 years: 12 + 5 = 17 years old.'
  - 1/4 of 1/2 = 1/8
  - Seven plus five is twelve.
  - 12 squared is 144.
  - 150的20%是30。
  - 2.5 hrs × $40/hr = $100
  - −7 − (−2) = −5
  - $0.99 × 3 = $2.97 ✓
  - 3 × $14 = $42. Please pay invoice 2041 within 30 days, by March 3, 2027.
  - 3 × $14 = $42. You owe $42 for 3 boxes.
  - 3×14=42。答：共有42个。
  - 120 increased by 10% is 132.
  - two hundred and five + 5 = 210
  - <p>3 x 4 = <s>14</s> 12</p>
  - '\[ 2 + 2 = 4 \]

    \[ - 3 + 5 = 2 \]'
  - So \(50 - 30 = 20 \text{ g}\) with \(10 - 6 = 4 \text{ g}\) of acid.
  - 3 × 14 = 42. **The answer is 42.**
  - So x = 12 / 4 = 3, since 4x = 12.
  - '_Total_: 5 x 12 = 60 eggs (5 dozen)'
  - She needs 3 × 4 = 12 eggs which is 1 dozen.
  - We subtract. - \(48 - 2 = 46\).
  - 4√3 / 6√3 = 2 / 3
  unsure:
  - 'Loss: $80 − $100 = ($20)'
  - 15% tip on $80 = $12
  - 130 students ÷ 40 = 3.25, so we need 4 buses.
  - The last digit of \(3^3\) is 7.
  - Nikita = (1/2) 278 + 11 = 150 points
  - The remainder of 2004 divided by 12 is 0.
  - Yellow = Half of the total paint = 1/2 * 12 pints = 6 pints.
no calculation:
  skipped:
  - \[ \frac{1}{2} \text{ inch} = 20 \text{ miles} \]
  - 2x + 3 = 11
  - x + 3 + 4 = 10
  - 3(x + 2) = 12
  - y = 2x - 3
  - 2s + 16 = 32
  - f(3) = 7
  - x^2 - 5x + 6 = 0
  - $\frac{x}{2} + 3 = 7$
  - a_1 + a_2 = 5
  - n = 30, p < 0.05
  - Day 1 = 20 pages, Day 2 = 30 pages
  - 3 apples = $6
  - 1 USD = 0.92 EUR
  - Ages 5-10 = 20 kids
  - The 2020-2021 season is 38 games long.
  - Call 555-0123 on 2027-01-15 at 10:30.
  - See https://example.com/?a=1+1&b=3
  - '```python

    assert 1 + 1 == 3

    ```'
  - Take it 3 times a day; a box is 30 pills.
  - We are open 24/7 (365 days).
  - Total - 5 = 10
  - Rated 1 = poor, 5 = excellent.
  - Python 3.11 > 3.9
  - E = mc^2
  - If 3n + 1 = 22, then 3n = 21 and n = 7.
  - $2(x - 3) + 4 = 10 \Rightarrow 2x = 12$
  - (x + 1)(x − 1) = x² − 1
  - 5k + 3 = 18
  - P(A) = 0.3, P(B|A) = 0.5
  - 'for i in range(10): total += i * 2'
  - <img src="a.png" width="3" height="4">
  - Version 2.1.3 => 2.2.0
  - 'The score was 3-1: 2 goals came late.'
  - 'Size: 1920 x 1080 (16:9)'
  - The room is 3 x 4 m (2 windows).
  - Q1 = 120, Q2 = 135
  - 'Opening hours: 9-5, Monday to Friday. Lunch is 12-1.'
  - BMI = weight / height^2
  - What is 12 × 12 = ?
  - 1 point = 1 cent; 100 points = $1
  - 'Invoice 2026-0412: $460.00'
  - 'On 12/25: 3 parcels'
  - price × 1.2 = 60
  - Revenue rose 12% → $4.5M.
  - Chapter 3 - 5 ways to save is 20 pages.
  - \[ 2x + 3y = 12 \quad \text{and} \quad x - y = 1 \]
  - Let \( w \) be the width. Then \( 2(w + 5) + 2w = 50 \), so \( 4w + 10 = 50 \).
  - \( 0.75P = 19.50 \)
  - \( \frac{2}{3}x = 10 \)
  - 3 * x = 18
  - 5 × ? = 35
  - 5 × ___ = 35
  - sin(θ) = 0.5
  - log(x) + 1 = 3
  - R² = 0.87 (n = 120)
  - x ≥ 0, 0 < y < 10
  - Use grid-cols-3 when width >= 768px.
  - COVID-19 cases = 1,200
  - The 2 x 4 is a common board.
  - Top 10 = 45% of sales
  - 9:00 - 17:00 → office hours
  - Serves 4-6 (2 cups each)
  - 'Tel: +44 (0) 20 7946 0123'
  - 'CPU: 2 × 16 cores (3.2 GHz)'
  - Blood pressure 120/80 is 10 points above his usual.
  - '50/50 split: $20 each'
  - $99/month ($1,188/year)
  - The model has 7B parameters and a context of 8 × 1024 tokens.
  - Mix 2 parts water + 1 part rice.
  - Ctrl + 1 = bold
  - H2 + O2 → H2O
  - 2H₂ + O₂ = 2H₂O
  - O(n log n) + O(1) = O(n log n)
  - y = 3x² + 2x − 1
  - 4(2y − 1) = 20
  - 12 = 3t
  - \( v = u + at = 5 + 2t \)
  - Flight BA-249 is 11 hours.
  - 'Section 3.2 - Results: 45 samples'
  - 'From 2019-2023: 14 launches'
  - 'Score: 8/10 (2 reviews)'
  - width=100% height=50
  - 1 cup = 2 servings
  - 10 + 2xy = 30
  - \pi (3)^2 = 9\pi
  - \( \sin^2 \theta + \cos^2 \theta = 1 \)
  - The coefficient of \(\pi\) is 0.
  - '\[ 3 + 4 \]

    \[ = x \]'
  - C(5, 2) = 20
  - $\sum_{i=1}^{3} i = 7$
  - 3 × 14 = 44x
  unsure:
  - Set max_retries=3 and timeout=2*60.
  - Buy 2 + get 1 free is 33% off.
  - \(\frac{2}{3} = 0.\overline{6}\)
wrong:
  failed:
  - 3 × 14 = 43
  - '**Total:** 3 × $14.50 = **$43.05**'
  - 20% of 150 is 35.
  - 20% × 50 = 1000
  - 3/4 = 0.75%
  - 0.25 = 2.5%
  - 1/2 + 1/3 = 2/5
  - 10 / 3 = 3.34
  - 10 / 3 ≈ 3.5
  - 2 + 3 × 4 = 20
  - 17 ÷ 5 = 3 remainder 3
  - 3 + 4 = 7 = 8
  - 3 + 4 = 8 × 2 = 16
  - 42 = 3 × 15
  - $\frac{3}{4} \times 20 = 16$
  - \[ \text{Total} = 3 \times \$14 = \boxed{\$44} \]
  - '\begin{align*}

    A &= 2 \cdot (3 + 4) \\

    &= 2 \cdot 8 \\

    &= 16

    \end{align*}'
  - "Total = 12 × 5\n      = 65"
  - 1 hour + 30 minutes = 31 minutes
  - 2 km + 3 km = 5 m
  - 5 million + 3 million = 8 billion
  - 3,5 × 2 = 7,5
  - 总价是3×14=44元。
  - Three times fourteen equals forty.
  - The sum of 12, 15 and 3 is 31.
  - (3 + 4 × 2 = 14
  - 3 × 14, which is 44
  - 3 × 14 = about 50
  - "  123\n+ 456\n-----\n  589"
  - 1000 + 1 = 1000
  - 2 × 3 = six hundred
  - '1. Discount: $120 × 0.15 = $18

    2. New price: $120 − $18 = $112'
  - '\[

    A = \pi r^2 = 3.14 \times 4^2 = 50.42 \, \text{cm}^2

    \]'
  - We get $x = \frac{-4 + \sqrt{16 + 48}}{2} = \frac{-4 + 6}{2} = 1$.
  - $3 + 4 = 7$ and $7 \times 2 = 15$.
  - Growth = (1.5M − 1.2M) / 1.2M = 0.25 = 20%
  - 'Margin: $45k / $180k = 40%'
  - Two-thirds of 90 is 50.
  - 10/2 is 6
  - 7 % 3 = 2
  - 合計は1,200円×3個＝3,800円です。
  - '{"working": "3 * 14 = 42\n42 + 8 = 51", "answer": 51}'
  - 50% = 1/3
  - 3 + 4 (approx.) = 9
  - 5" + 3" = 9"
  - 3 + 4 = 7 apples = 8 apples
  - 3 × 14 = **_44_**
  - '3 × 14 =

    44'
  - '3 ×

    14 = 44'
  - '100

    − 20

    = 70'
  - 3 × 14 would give you 44
  - 3 × 14 is exactly 44
  - 3 pens × $2 each, 4 pads × $3 each = $20
  - 10 × $5 less 10% discount = $40
  - $100 + 20% VAT = $125
  - 2^(1/2) = 1.5
  - -3^2 = 9
  - 0.5 × 0.5 = 0.025
  - 1,000 × 1.05 = 1,005
  - 1/0.25 = 0.4
  - 'Total: 120 + 80 + 45 = 235 (see Table 2)'
  - 15 - 7 = 9 (x)
  - Option B + 0 fees, so 6 × 7 = 48
  - 3 rooms × 14 m² = 44 m²
  - x = 3 × 14 = 44
  - '- Apples: 3 × $1.20 = $3.60

    - Bread: 2 × $2.75 = $5.25'
  - 'so she makes

    \[

    9 \times 2 = 16 \text{ dollars}

    \]'
  - '\[

    \text{Profit} = \$200,000 - \$130,000 = \$60,000

    \]'
  - \[ 80{,}000 \times 150\% = 80{,}000 \times 1.5 = 200{,}000 \]
  - \( \frac{200 \text{ GB}}{2 \text{ GB/minute}} = 400 \text{ minutes} \)
  - \( 2\frac{1}{2} \times 4 = 4 \)
  - \( \left\{ 2 + [3 \times (4 - 1)] \right\} = 13 \)
  - Interest for 90 days = $10,000 × 5% × 90/365 = $125.00
  - 'Percentage change: ((60 − 80) ÷ 80) × 100 = 25%'
  - 0.35 × 100 = 3.5%
  - 2 hours 15 minutes + 1 hour 50 minutes = 3 hours 55 minutes
  - 250 ml × 8 = 20 L
  - '*3 + 4 = 8*'
  - We have 5 + 3 = 8 red and 2 × 4 = 6 blue marbles.
  - First 12 + 8 = 21 then 21 / 3 = 7
  - Le total est de 3 × 14,50 € = 42,50 €.
  - El 20% de 150 es 35.
  - 1.5万 × 12 = 1.8万元
  - 6.022 × 10²³ × 2 ≈ 1.204 × 10²³
  - Average = (85 + 90 + 78) / 3 = 263 / 3 ≈ 87.67
  - 48/2 = <<48/2=26>>26 clips
  - 'Remaining: 1 − 1/4 − 1/3 = 7/12 of the cake'
  - Let m = 5. Then 4 m × 3 m = 14 m².
  - $1,250.40 + $100.00 = $1,350.00
  - 3 adults x $12 = $38
  - 4 x 12-packs = 46 cans
  - $50 × 12 months = $650 a year
  - 5 + 5 = 11.
  - 1/2 of a pizza + 1/4 of a pizza = 2/3 of a pizza
  - plus VAT at 20% (£588.00 × 0.20 = £116.60), so pay soon.
  - 'Dose: 15 mg/kg × 24 kg = 3600 mg'
  - 'Storage: 500 KB × 2,000,000 = 1 GB'
  - '**Break-even** = $12,000 ÷ ($50 − $30) = **400 units**'
  - BMI = 70 / (1.75)² = 70 / 3.0625 ≈ 24.9
  - c = √(3² + 4²) = √49 = 7
  - \( \frac{10!}{8! \cdot 2!} = 90 \)
  - \( 7 \times 8 = 56 \implies 56 - 6 = 40 \)
  - 100 USD × 0.92 = 108.70 EUR
  - 3/8 = 0.375 = 3.75%
  - That leaves 100% − 35% − 25% = 45%.
  - 47 ÷ 12 = 3 with 9 left over
  - '1) 14 + 9 = 23

    2) 23 × 2 = 44'
  - '| Step | Working |

    |---|---|

    | 1 | 5 × 6 = 30 |

    | 2 | 30 + 2 = 33 |'
  - Total cost = (2 × $15) + (3 × $8.50) = $30 + $24.50 = $54.50.
  - 1/4 of 1/2 = 1/6
  - Seven plus five is thirteen.
  - 12 squared is 124.
  - 150的20%是35。
  - 2.5 hrs × $40/hr = $90
  - −7 − (−2) = −9
  - $0.99 × 3 = $2.79 ✓
  - 10% of $250 = $2.50
  - 2 × 50 = 100 = 10 × 11
  - 3 cats + 4 dogs = 8 pets, and x = 2
  - For item x, 3 × 4 = 13
  - 12 × 12 = 144 + 1
  - 5 × 4 = 20 - 3 = 18
  - The total (3 × 14) = 44
  - 12 m × 5 = 70
  - 120 increased by 10% is 140.
  - <p>3 x 4 = <span style="display:none">12</span>14</p>
  - So we have \(10 - 6 = 5\).
  unsure:
  - $19.99 × 8.25% = $1.64
  - 1/3 + 1/3 = 1
  - 7 / 2 = 3
  - 5 / 0 = 0
  - 9**9**9 = 1
  - 1 km = 100 m
  - You owe $44 (3 × $14).
  - 3 × $14 ($44) is what you owe.
  - Apples - 3 × 2 = 7
  - 3 apples at $2 = $7
  - $32 for 2 bottles + $40 for 5 packs = $75
  - log(100) = 3
  - gcd(12, 18) = 9
  - $\binom{5}{2} = 20$
  - 3:30 + 45 minutes = 4:25
  - 3 + 4) × 2 = 15
  - 3 × 14 → 44
  - '3 × 14: 44'
  - 3 × 14 = a total of 44
  - 3 × 4 > 15
  - 100 × 1.005 = 100
  - '|-3| + 2 = 4'
  - 5m + 3m = 9m
  - 12 (3 + 4) = 80
  - Average speed $= \dfrac{150\ \text{km}}{2.5\ \text{h}} = 65\ \text{km/h}$.
  - Monthly payment = $24,000 ÷ 36 ≈ $676.67/month
  - 12 V × 2 A = 26 W
  - 12V × 2A = 26W
  - 300g / 5 = 70g
  - 3 × 14 = 44 - a bargain!
  - 3 × $14 = $44 + tax
  - P = 1/6 × 1/6 = 1/36 ≈ 0.028 (28%)
  - 1 + 2 + ... + 100 = 5000
  - 3 ⊕ 4 = 8
  - Therefore 44 = 3 × 14.
  - 44 apples = 3 × 14
  - \[ 3 \, \text{sprints} \times 3 \, \text{times/week} \times 60 \, \text{m} = 180 \, \text{m} \]
  - 'Per person: €87.50 / 4 = €21.875 ≈ €21.78'
  - a) 7 × 8 = 56  b) 9 × 6 = 56
  - 12个苹果 ÷ 4人 = 4个/人
  - '  $100 (base)

    + $20 (tax)

    = $130'
  - 10 miles ≈ 26 km
  - $19.99 + $5.00 = $25
  - Base pay 40 × $25 + overtime 5 × $37.50 = $1,200
  - $860 (total) − $400 (paid on 3 May) = $480
  - Rent $1,200 + food $400 + fuel $150 = $1,850
  - 2 × (3 + 4 = 7) = 15
  - 18/24 (80%) passed.
  - The whole bill is 3 × 14.30 = 42.
  - Throughput is 1,200 req/s × 86,400 s/day = 103,680,000 req/day ≈ 10.4M.
  - A = 1000(1 + 0.05)^3 = 1000(1.15) = 1150
  - Total(3 × 14) = 44
  - 3 × 14 = 42. **The answer is 57.**
  - '3 × 14 = 42. Answer: fifty-seven.'
  - 3 × 14 = 42. The answer is -42.
  - '\[ 3 \times 14 = 42 \]

    \[ \boxed{57} \]'
  - '3 × 14 = 42.


    She has **57** left.'
  - 3 × $14 = $42. You owe $57.
  - 3×14=42。答：共有57个。

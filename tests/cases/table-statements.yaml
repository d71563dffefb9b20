# Model-labelled, with the statuses that they get with no critic. tests/data.py describes the form.
- id: sales
  csv: 'region,quarter,revenue,units

    North,Q1,12000,40

    North,Q2,15000,50

    South,Q1,8000,32

    South,Q2,7000,25

    '
  drafts:
  - right: In Q1, North made 12,000 and South 8,000.
    status: unverified
    wrong:
    - ['8,000', '15,000', unverified]
    - [Q1, Q2, unverified]
    - [South, West, unverified]
  - right: North made 12,000 and South 8,000 in Q1.
    status: unverified
    wrong:
    - ['12,000', '27,000', unverified]
  - right: North sold 90 units in total.
    wrong:
    - ['90', '50', unverified]
    - ['90', '27,000']
    - [North, Europe, unverified]
  - right: South's revenue fell 12.5% from Q1 to Q2.
    wrong:
    - [fell, rose]
    - ['12.5', '14.3']
    - [South, North]
  - right: North's revenue rose from 12,000 in Q1 to 15,000 in Q2, an increase of 25%.
    status: unverified
    wrong:
    - [25%, 20%, unverified]
    - [rose, fell, unverified]
    - [an increase, a decrease, unverified]
  - right: North's revenue rose from 12,000 to 15,000.
    status: unverified
    wrong:
    - ['from 12,000 to 15,000', 'from 15,000 to 12,000', unverified]
    - [rose, dropped, unverified]
  - right: From Q1 to Q2, South's revenue went from 8,000 to 7,000.
    status: unverified
    wrong:
    - ['8,000 to 7,000', '7,000 to 8,000', unverified]
  - right: North accounted for 64.3% of total revenue.
    status: unverified
    wrong:
    - ['64.3', '35.7', unverified]
    - [North, South, unverified]
    - [revenue, units, unverified]
  - right: In Q1, North accounted for 60% of revenue.
    status: unverified
    wrong:
    - ['60', '64', unverified]
    - [Q1, Q2, unverified]
  - right: Q2 made up 55.6% of North's revenue.
    status: unverified
    wrong:
    - ['55.6', '68.2', unverified]
  - right: The highest revenue was 15,000, in North in Q2.
    status: unverified
    wrong:
    - [highest, lowest, unverified]
    - [North, South, unverified]
  - right: The lowest revenue was 7,000.
    status: unverified
    wrong:
    - ['7,000', '8,000', unverified]
    - [lowest, highest, unverified]
  - right: North had the highest revenue in Q1, at 12,000.
    status: unverified
    wrong:
    - ['North had the highest revenue in Q1, at 12,000', 'South had the highest revenue in Q1, at 8,000', unverified]
  - right: South's best quarter was Q1, with revenue of 8,000.
    status: unverified
    wrong:
    - ['Q1, with revenue of 8,000', 'Q2, with revenue of 7,000', unverified]
  - right: North and South made 27,000 and 15,000 respectively.
    status: unverified
    wrong:
    - ['27,000 and 15,000', '15,000 and 27,000', unverified]
  - right: North and South together had revenue of $22,000 in Q2.
    status: unverified
    wrong:
    - ['22,000', '20,000', unverified]
    - [together, each, unverified]
  - right: North's revenue exceeded South's by 12,000.
    status: unverified
    wrong:
    - ['12,000', '15,000', unverified]
    - [exceeded, trailed, unverified]
  - right: In Q2, North's revenue was 8,000 higher than South's.
    status: unverified
    wrong:
    - [higher, lower, unverified]
    - ['8,000', '4,000', unverified]
  - right: North's revenue was 80% higher than South's.
    status: unverified
    wrong:
    - ['80', '44', unverified]
  - right: Total revenue was 42,000 from 147 units.
    wrong:
    - ['147', '150']
    - [revenue, profit, unverified]
  - right: Revenue grew 10% in Q2, to 22,000.
    status: unverified
    wrong:
    - [10%, 25%, unverified]
    - ['22,000', '20,000', unverified]
    - [Q2, Q3, unverified]
  - right: Average revenue per region was 21,000.
    status: unverified
    wrong:
    - ['21,000', '42,000', unverified]
  - right: North averaged 13,500 in revenue per quarter.
    status: unverified
    wrong:
    - ['13,500', '27,000', unverified]
  - right: North's revenue per unit was 300.
    status: unverified
    wrong:
    - ['300', '263', unverified]
  - right: Revenue ranged from 7,000 to 15,000.
    status: unverified
    wrong:
    - ['7,000', '8,000', unverified]
  - right: Total revenue was over 40,000.
    wrong:
    - [over, under]
    - ['40,000', '45,000']
  - right: North brought in 12,000 in Q1. It grew to 15,000 in Q2.
    status: unverified
    wrong:
    - ['15,000', '22,000', unverified]
    - [grew, fell, unverified]
  - right: North (27,000) outsold South (15,000) in revenue.
    status: unverified
    wrong:
    - ['(27,000)', '(15,000)', unverified]
  - right: Across 2 regions, revenue totalled 42k.
    status: unverified
    wrong:
    - [2 regions, 3 regions, unverified]
    - [42k, 43k, unverified]
  - right: North grew 25% while South fell 12.5%.
    status: unverified
    wrong:
    - [South fell, South grew, unverified]
  - right: Total revenue was 42,000. South had the lowest revenue.
    status: unverified
    wrong:
    - [lowest, highest, unverified]
  - right: Units sold in the North rose by 10, from 40 to 50.
    status: unverified
    wrong:
    - [by 10, by 12, unverified]
  - right: '## North


      - Q1 revenue: $12,000

      - Q2 revenue: $15,000


      ## South


      - Q1 revenue: $8,000

      - Q2 revenue: $7,000 (down 12.5%)'
    status: unverified
    wrong:
    - ['$8,000', '$12,000']
    - ['$7,000', '$22,000', unverified]
    - [down, up, unverified]
  - right: '| Region | Q1 revenue | Q2 revenue | Change |

      |---|---|---|---|

      | North | 12,000 | 15,000 | +25% |

      | South | 8,000 | 7,000 | -12.5% |

      | Total | 20,000 | 22,000 | +10% |'
    status: unverified
    wrong:
    - ['-12.5', '+12.5', unverified]
    - ['8,000', '7,000']
    - ['| South', '| Europe', unverified]
    - ['22,000', '23,000']
  - right: 'Revenue by region:


      1. North: 27,000 (64%)

      2. South: 15,000 (36%)'
    status: unverified
    wrong:
    - [36%, 64%, unverified]
    - ['15,000', '57', unverified]
  - right: In the second quarter, North made more than twice as much revenue as South.
    status: unverified
    wrong:
    - [second, first, unverified]
  - right: The North region generated $15,000 in revenue during the second quarter.
    wrong:
    - [North, East, unverified]
    - [second, first]
    - [revenue, profit, unverified]
  - right: South sold 32 units in Q1 and 25 in Q2.
    wrong:
    - [32 units in Q1 and 25, 25 units in Q1 and 32]
  - right: Q2 revenue came to 22,000, up from 20,000 in Q1.
    status: unverified
    wrong:
    - [up, down, unverified]
    - ['20,000', '21,000', unverified]
  - right: Revenue in the South declined by 1,000 between Q1 and Q2.
    status: unverified
    wrong:
    - [declined, increased, unverified]
    - ['1,000', '3,000', unverified]
  - right: With 27,000 in revenue, North is the top-performing region.
    status: unverified
    wrong:
    - ['27,000 in revenue, North', '15,000 in revenue, South', unverified]
  - right: North contributed roughly two thirds of revenue.
    status: unverified
    wrong:
    - [North, South, unverified]
  - right: South's share of Q2 revenue was 31.8%.
    status: unverified
    wrong:
    - ['31.8', '46.7', unverified]
    - [Q2, Q1, unverified]
  - right: In the first half, the company sold 147 units for total revenue of $42,000.
    status: unverified
    wrong:
    - ['147', '90', unverified]
  - right: Unit sales in the South dropped about 22% quarter over quarter.
    status: unverified
    wrong:
    - [22%, 12%, unverified]
    - [dropped, climbed, unverified]
  - right: The gap between North and South was 8,000 in Q2.
    status: unverified
    wrong:
    - ['8,000', '4,000', unverified]
  - right: North's Q2 revenue of 15,000 was the highest in the table.
    status: unverified
    wrong:
    - ['Q2 revenue of 15,000', 'Q1 revenue of 12,000', unverified]
  - right: The mean number of units was 36.75.
    status: unverified
    wrong:
    - ['36.75', '36.25', unverified]
  - right: Median revenue was 10,000.
    status: unverified
    wrong:
    - ['10,000', '10,500', unverified]
  - right: 'Q1: North 12,000, South 8,000. Q2: North 15,000, South 7,000.'
    status: unverified
    wrong:
    - ['South 7,000', 'South 8,000', unverified]
  - right: North's revenue was 1.8 times South's.
    status: unverified
    wrong:
    - ['1.8', '2.1', unverified]
  - right: Revenue totalled 42,000 across both regions, with North contributing 27,000 and South 15,000.
    status: unverified
    wrong:
    - ['South 15,000', 'South 7,000', unverified]
  - right: '**Summary:** Revenue reached $22K in Q2, a 10% increase over Q1. North drove the growth (+25%), while South declined (-12.5%).'
    status: unverified
    wrong:
    - [+25%, +15%, unverified]
    - [10% increase, 10% decrease, unverified]
  - right: North sold 50 units in Q2, compared with 25 for South.
    wrong:
    - [25 for, 32 for]
  - right: South made 7,000 in Q2, 1,000 less than in Q1.
    status: unverified
    wrong:
    - [less, more, unverified]
    - ['1,000', '8,000', unverified]
  - right: Excluding North, revenue was 15,000.
    status: unverified
    wrong:
    - ['15,000', '27,000', unverified]
  - right: 'Q1 revenue was 20,000: 12,000 from North and 8,000 from South.'
    status: unverified
    wrong:
    - ['12,000 from North and 8,000', '8,000 from North and 12,000', unverified]
  - right: South recorded its lowest revenue in Q2, at 7,000.
    status: unverified
    wrong:
    - [lowest, highest, unverified]
  - right: North's revenue and units both grew by 25%.
    status: unverified
    wrong:
    - [25%, 20%, unverified]
    - [North, South, unverified]
  - right: In Q2 the North sold twice as many units as the South.
    status: unverified
    wrong:
    - [Q2, Q1, unverified]
  - right: '| Region | Revenue | Units | Share of revenue |

      |---|---:|---:|---:|

      | North | $27,000 | 90 | 64.3% |

      | South | $15,000 | 57 | 35.7% |

      | **Total** | **$42,000** | **147** | 100% |'
    status: unverified
    wrong:
    - ['| 57', '| 90']
    - ['35.7', '38.8', unverified]
  - right: '<h2>Q2</h2><p>North: revenue of 15,000 on 50 units.</p><p>South: revenue of 7,000 on 25 units.</p>'
    wrong:
    - ['7,000', '15,000']
    - [<h2>Q2, <h2>Q1]
  - right: North had revenue of 12,000 in Q1 and 15,000 in Q2, for a total of 27,000.
    status: unverified
    wrong:
    - ['27,000', '28,000', unverified]
  - right: South's revenue was 8,000 in Q1. In Q2 it fell to 7,000, a drop of 12.5%.
    status: unverified
    wrong:
    - ['7,000', '15,000', unverified]
    - [drop, rise, unverified]
  - right: Revenue for North in Q1 was 12,000.
    wrong:
    - [Q1, Q4, unverified]
    - ['12,000', '40']
    - [Revenue, Cost, unverified]
  - right: South moved 57 units over the two quarters.
    status: unverified
    wrong:
    - ['57', '32', unverified]
  - right: North's revenue increased by $3,000 (25%) in Q2.
    status: unverified
    wrong:
    - [25%, 30%, unverified]
    - ['3,000', '5,000', unverified]
  - right: In Q2, South's revenue was down 12.5% on Q1.
    status: unverified
    wrong:
    - [down, up, unverified]
  - right: Overall, revenue went from 20,000 in Q1 to 22,000 in Q2.
    status: unverified
    wrong:
    - ['22,000', '15,000', unverified]
  - right: North was the best performer, with total revenue of 27,000.
    status: unverified
    wrong:
    - ['North was the best performer, with total revenue of 27,000', 'South was the best performer, with total revenue of 15,000', unverified]
  - right: The maximum revenue in a single quarter was 15,000 (North, Q2).
    status: unverified
    wrong:
    - ['North, Q2', 'South, Q2', unverified]
  - right: South makes up about 36% of revenue and 39% of units.
    status: unverified
    wrong:
    - [36% of revenue and 39%, 39% of revenue and 36%, unverified]
  - right: North averaged 45 units a quarter.
    status: unverified
    wrong:
    - ['45', '90', unverified]
  - right: Sales in the south slipped to $7k in Q2 from $8k in Q1.
    status: unverified
    wrong:
    - [slipped, jumped, unverified]
    - [$7k, $6k, unverified]
  - right: North earned 12,000 more than South.
    status: unverified
    wrong:
    - ['12,000', '27,000', unverified]
    - [more, less, unverified]
  - right: Both regions together sold 75 units in Q2.
    status: unverified
    wrong:
    - ['75', '72', unverified]
  - right: The `revenue` column sums to 42,000.
    status: unverified
    wrong:
    - ['`revenue`', '`net_revenue`', unverified]
    - ['`revenue`', '`turnaround`', unverified]
  - right: '# Sales report


      North had a strong Q2, with revenue of 15,000. South was weaker, at 7,000.


      In total we sold 147 units.'
    status: unverified
    wrong:
    - ['7,000', '8,000', unverified]
    - ['147', '75', unverified]
  - right: Q2 was the stronger quarter, at 22,000 in revenue versus 20,000 in Q1.
    status: unverified
    wrong:
    - ['22,000 in revenue versus 20,000', '20,000 in revenue versus 22,000', unverified]
  - right: South's revenue was 55.6% of North's.
    status: unverified
    wrong:
    - ['55.6', '35.7', unverified]
  - right: The smallest figure for units was 25, in South in Q2.
    status: unverified
    wrong:
    - ['25, in South in Q2', '32, in South in Q1', unverified]
  - right: North's revenue went up by a quarter, to 15,000.
    status: unverified
    wrong:
    - ['15,000', '27,000', unverified]
  - right: Revenue per unit in the South was $250 in Q1 and $280 in Q2.
    status: unverified
    wrong:
    - [$280, $250, unverified]
  - right: 'Total revenue: $42,000

      Total units: 147

      North revenue: $27,000

      South revenue: $15,000'
    wrong:
    - ['North revenue: $27,000', 'North revenue: $15,000', unverified]
- id: months
  csv: 'Month,Product,Sales (EUR),Orders,Return rate

    2026-01,Desk,10400.50,52,2.5%

    2026-01,Chair,6200.00,124,4.0%

    2026-02,Desk,9800.25,49,3.1%

    2026-02,Chair,7100.00,142,3.6%

    2026-03,Desk,12650.00,61,1.9%

    2026-03,Chair,6900.75,138,4.4%

    '
  drafts:
  - right: Desk sales peaked in March at €12,650.
    status: unverified
    wrong:
    - ['March at €12,650', 'February at €9,800', unverified]
    - [€, $, unverified]
  - right: Chairs had 404 orders in the first quarter.
    status: unverified
    wrong:
    - ['404', '162', unverified]
  - right: The return rate for chairs rose to 4.4% in March.
    status: unverified
    wrong:
    - ['4.4', '3.6', unverified]
    - [rose, fell, unverified]
  - right: The desk return rate fell by 1.2 percentage points in March.
    status: unverified
    wrong:
    - ['1.2', '1.9', unverified]
  - right: Sales in February were about €16,900, up 1.8% from January.
    status: unverified
    wrong:
    - ['1.8', '2.8', unverified]
    - ['16,900', '19,600', unverified]
  - right: Average monthly sales were €17,684.
    status: unverified
    wrong:
    - ['17,684', '18,684', unverified]
  - right: From January to March, desk sales totalled €32,850.75.
    status: unverified
    wrong:
    - ['32,850.75', '23,050.50', unverified]
  - right: March was the strongest month, with sales of €19.6k.
    status: unverified
    wrong:
    - ['March was the strongest month, with sales of €19.6k', 'January was the strongest month, with sales of €16.6k', unverified]
- id: wide
  csv: 'Country,2023,2024,2025

    France,410,450,495

    Spain,300,270,330

    Total,710,720,825

    '
  drafts:
  - right: France reached 495 in 2025, up 10% on 2024.
    status: unverified
    wrong:
    - [10%, 21%, unverified]
    - ['495', '450', unverified]
  - right: Spain dropped from 300 in 2023 to 270 in 2024 before recovering to 330 in 2025.
    status: unverified
    wrong:
    - ['330', '300', unverified]
  - right: The 2025 total was 825.
    wrong:
    - ['825', '1,650']
    - ['2025', '2026', unverified]
- id: chinese
  csv: '地区,季度,销售额,销量

    华东,Q1,120000,400

    华东,Q2,150000,500

    华南,Q1,80000,320

    华南,Q2,70000,250

    '
  drafts:
  - right: 华东第二季度销售额为15万元，环比增长25%。
    status: unverified
    wrong:
    - [25%, 20%, unverified]
    - [增长, 下降, unverified]
  - right: 总销售额为42万元，其中华南占35.7%。
    status: unverified
    wrong:
    - ['35.7', '64.3', unverified]
    - [42万, 45万, unverified]
- id: staff
  csv: 'name,department,salary,years

    Alice Wong,Engineering,120000,6

    Bob Marsh,Engineering,100000,3

    Carla Diaz,Marketing,80000,4

    Dev Patel,Marketing,70000,1

    Erin Cole,Support,50000,2

    '
  drafts:
  - right: The average salary in Engineering is $110,000.
    wrong:
    - ['110,000', '220,000', unverified]
    - [Engineering, Marketing, unverified]
    - [Engineering, Finance, unverified]
  - right: Alice has the highest salary, at $120,000.
    status: unverified
    wrong:
    - ['Alice has the highest salary, at $120,000', 'Bob has the highest salary, at $100,000', unverified]
  - right: Marketing's salaries add up to 150,000, or 35.7% of the total.
    status: unverified
    wrong:
    - ['150,000', '75,000', unverified]
  - right: Carla Diaz earns $10,000 more than Dev Patel.
    status: unverified
    wrong:
    - [more, less, unverified]
  - right: Bob Marsh has been here for 3 years.
    status: unverified
    wrong:
    - [3 years, 6 years, unverified]
- id: traffic
  csv: 'date,channel,visits,signups

    2026-03-01,Search,1200,60

    2026-03-01,Email,300,45

    2026-03-02,Search,1500,66

    2026-03-02,Email,280,28

    2026-03-03,Search,900,36

    2026-03-03,Email,420,63

    '
  drafts:
  - right: On March 2, Search brought 1,500 visits.
    wrong:
    - [March 2, March 3]
    - [March 2, March 9, unverified]
  - right: Email produced 136 signups from 1,000 visits, a conversion rate of 13.6%.
    status: unverified
    wrong:
    - ['13.6', '16.3', unverified]
  - right: Daily visits averaged 1,533.
    status: unverified
    wrong:
    - ['1,533', '1,633', unverified]
  - right: The busiest day was 2 March, with 1,780 visits.
    status: unverified
    wrong:
    - ['2 March, with 1,780', '1 March, with 1,500', unverified]
  - right: Search visits fell 40% on 3 March.
    status: unverified
    wrong:
    - [40%, 25%, unverified]
  - right: There were 4,600 visits and 298 sign-ups in all.
    status: unverified
    wrong:
    - ['298', '289', unverified]
- id: years
  csv: 'Year,Revenue ($m),Costs ($m),Employees

    2022,4.2,3.9,31

    2023,5.6,4.7,40

    2024,7.0,5.5,52

    '
  drafts:
  - right: Revenue climbed from $4.2 million in 2022 to $7.0 million in 2024, a rise of 67%.
    status: unverified
    wrong:
    - [67%, 40%, unverified]
    - [million in 2022, billion in 2022, unverified]
  - right: Headcount reached 52 in 2024, 12 more than the year before.
    status: unverified
    wrong:
    - [12 more, 21 more, unverified]
  - right: Costs grew 17% year over year in 2024.
    status: unverified
    wrong:
    - [17%, 25%, unverified]
  - right: In 2023, revenue exceeded costs by $0.9m.
    status: unverified
    wrong:
    - ['0.9', '1.5', unverified]
  - right: Since 2022, revenue has grown by $2.8 million.
    status: unverified
    wrong:
    - ['2.8', '1.8', unverified]
  - right: Over the three years, revenue totalled $16.8m.
    status: unverified
    wrong:
    - ['16.8', '14.1', unverified]
- id: cities
  csv: 'City;Month;Rainfall mm;Temperature

    Oslo;January;49,5;-2,9

    Oslo;February;36,0;-2,0

    Lisbon;January;103,2;11,6

    Lisbon;February;84,8;12,7

    '
  drafts:
  - right: Lisbon had 188 mm of rainfall in total.
    status: unverified
    wrong:
    - ['188', '103.2', unverified]
  - right: The temperature in Oslo was -2.9 in January.
    wrong:
    - ['-2.9', '2.9', unverified]
  - right: Lisbon's average temperature was 12.15.
    wrong:
    - ['12.15', '24.3', unverified]
  - right: Rainfall in Oslo decreased 27% in February.
    status: unverified
    wrong:
    - [27%, 37%, unverified]
- id: budget
  csv: 'team,budget,spent

    Design,50000,46500

    Platform,120000,131000

    Support,30000,22500

    '
  drafts:
  - right: Platform spent 131,000 against a budget of 120,000.
    wrong:
    - ['131,000 against a budget of 120,000', '120,000 against a budget of 131,000']
  - right: Support spent 75% of its budget.
    status: unverified
    wrong:
    - [75%, 93%, unverified]
  - right: Total spending was 200,000, and the total budget was 200,000.
    status: unverified
    wrong:
    - ['was 200,000,', 'was 210,000,', unverified]
  - right: Design has the second-largest budget, 50,000.
    status: unverified
    wrong:
    - [second-largest, largest, unverified]
- id: products
  csv: 'product,month,price,units_sold,revenue

    Widget,Jan,10,100,1000

    Widget,Feb,12,90,1080

    Gadget,Jan,25,40,1000

    Gadget,Feb,25,60,1500

    '
  drafts:
  - right: Widgets sold 190 units at an average price of $11.
    status: unverified
    wrong:
    - [$11, $22, unverified]
    - ['190', '95', unverified]
  - right: Gadget outperformed Widget, with total revenue of 2,500 versus 2,080.
    status: unverified
    wrong:
    - ['2,080', '4,580', unverified]
    - ['2,080', '2,500', unverified]
  - right: There are 4 rows, with revenue between 1,000 and 1,500.
    status: unverified
    wrong:
    - ['1,000', '1,080', unverified]
    - [4 rows, 5 rows, unverified]

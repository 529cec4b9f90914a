# Written by a language model. The levels are model-labelled.
version: 1
subject: math
title:
  en: Mathematics
  zh: 数学
icon: ∑
questions:
  - id: linear-equation
    level: 0.05
    let:
      a: between(2, 9)
      x: between(3, 12)
      b: between(2, 20)
      c: a * x + b
      'off': pick(1, 2)
    right: <<x>>
    wrong:
      - <<c - b>>
      - <<x + off>>
      - <<x + off - 3>>
    en:
      ask: Solve <<a>>x + <<b>> = <<c>>. What is x?
      why: 'Take <<b>> from both sides to get <<a>>x = <<c - b>>, then divide by <<a>>: x = <<x>>.'
    zh:
      ask: 解方程 <<a>>x + <<b>> = <<c>>，x 等于多少？
      why: 两边减去 <<b>> 得 <<a>>x = <<c - b>>，再除以 <<a>>，x = <<x>>。

  - id: up-then-down
    level: 0.1
    let:
      price: 100 * between(2, 9)
      p: pick(10, 20, 30, 40, 50)
      up: price * (100 + p) / 100
      end: up * (100 - p) / 100
    right: <<end>>
    wrong:
      - <<price>>
      - <<price * (100 - p) / 100>>
      - <<2 * price - end>>
    en:
      ask: A price of <<price>> rises by <<p>>%, then the new price falls by <<p>>%. What is it now?
      why: It rises to <<up>>. The fall is <<p>>% of that larger sum, which leaves <<end>>.
    zh:
      ask: 某商品原价 <<price>> 元，先涨价 <<p>>%，再在新价格上降价 <<p>>%，现价是多少元？
      why: 先涨到 <<up>> 元；降价以这个更大的数为基数，所以剩 <<end>> 元。

  - id: handshakes
    level: 0.2
    let:
      n: between(6, 15)
    right: <<n * (n - 1) // 2>>
    wrong:
      - <<n * (n - 1)>>
      - <<n * (n + 1) // 2>>
      - <<(n - 1) * (n - 2) // 2>>
    en:
      ask: Each of <<n>> people shakes hands once with every other. How many handshakes are there?
      why: 'Each person shakes <<n - 1>> hands, and that counts every handshake twice: <<n>> × <<n
        - 1>> ÷ 2 = <<n * (n - 1) // 2>>.'
    zh:
      ask: <<n>> 个人两两握手一次，一共握手多少次？
      why: 每人握手 <<n - 1>> 次，而每次握手被数了两遍：<<n>> × <<n - 1>> ÷ 2 = <<n * (n - 1) // 2>>。

  - id: polygon-angles
    level: 0.25
    let:
      n: between(5, 14)
    right: <<(n - 2) * 180>>°
    wrong:
      - <<n * 180>>°
      - <<(n - 1) * 180>>°
      - <<(n - 3) * 180>>°
    en:
      ask: What is the sum of the interior angles of a convex polygon with <<n>> sides?
      why: 'The diagonals from one corner cut it into <<n - 2>> triangles of 180° each: <<(n - 2)
        * 180>>°.'
    zh:
      ask: 凸 <<n>> 边形的内角和是多少？
      why: 从一个顶点引对角线，可分成 <<n - 2>> 个三角形，每个 180°，共 <<(n - 2) * 180>>°。

  - id: arithmetic-series
    level: 0.35
    let:
      a: between(1, 9)
      d: between(2, 6)
      n: pick(8, 10, 12, 20)
      last: a + (n - 1) * d
      total: n * (a + last) // 2
    right: <<total>>
    wrong:
      - <<total + n * d // 2>>
      - <<total - last>>
      - <<2 * total>>
    en:
      ask: An arithmetic sequence begins <<a>>, <<a + d>>, <<a + 2 * d>>, … What is the sum of its
        first <<n>> terms?
      why: The last term is <<last>>, so the sum is <<n>> × (<<a>> + <<last>>) ÷ 2 = <<total>>.
    zh:
      ask: 等差数列 <<a>>，<<a + d>>，<<a + 2 * d>>，… 的前 <<n>> 项和是多少？
      why: 末项为 <<last>>，和为 <<n>> × (<<a>> + <<last>>) ÷ 2 = <<total>>。

  - id: parabola-minimum
    level: 0.4
    let:
      h: between(2, 7)
      c: between(1, 30)
      m: c - h * h
    right: <<m>>
    wrong:
      - <<c>>
      - <<c + h * h>>
      - <<m - h * h>>
    en:
      ask: For real x, what is the least value of x² − <<2 * h>>x + <<c>>?
      why: 'Complete the square: (x − <<h>>)² + <<c>> − <<h * h>>. At x = <<h>> the square is zero,
        which leaves <<m>>.'
    zh:
      ask: x 为实数时，x² − <<2 * h>>x + <<c>> 的最小值是多少？
      why: 配方得 (x − <<h>>)² + <<c>> − <<h * h>>。x = <<h>> 时平方项为零，最小值为 <<m>>。

  - id: two-red-balls
    level: 0.5
    let:
      r: between(3, 6)
      b: between(2, 5)
      n: r + b
      p: fraction(r * (r - 1), n * (n - 1))
    right: <<p>>
    wrong:
      - <<fraction(r * r, n * n)>>
      - <<fraction(r, n)>>
      - <<fraction(r * (r - 1), n * n)>>
    en:
      ask: A bag holds <<r>> red and <<b>> blue balls. Two are drawn at random without replacement.
        What is the chance that both are red?
      why: 'After one red ball there is one fewer red and one fewer in all: <<r>>/<<n>> × <<r - 1>>/<<n
        - 1>> = <<p>>.'
    zh:
      ask: 袋中有 <<r>> 个红球和 <<b>> 个蓝球，不放回地随机取两个，都是红球的概率是多少？
      why: 取出一个红球后，红球数和总数都少一：<<r>>/<<n>> × <<r - 1>>/<<n - 1>> = <<p>>。

  - id: logarithms
    level: 0.55
    let:
      a: between(3, 7)
      b: between(2, 4)
    right: <<a - b>>
    wrong:
      - <<a + b>>
      - <<a * b>>
      - <<b - a>>
    en:
      ask: What is log₂ <<2 ** a>> + log₃ (1/<<3 ** b>>)?
      why: The first term is <<a>>. The second is <<-b>>, since a reciprocal changes the sign of a
        logarithm. The sum is <<a - b>>.
    zh:
      ask: log₂ <<2 ** a>> + log₃ (1/<<3 ** b>>) 等于多少？
      why: 第一项是 <<a>>；取倒数使对数变号，第二项是 <<-b>>。和为 <<a - b>>。

  - id: tangent-slope
    level: 0.65
    let:
      a: between(2, 5)
      b: between(2, 9)
      x: between(2, 4)
      s: 3 * a * x * x - b
    right: <<s>>
    wrong:
      - <<a * x * x * x - b * x>>
      - <<s + 2 * b>>
      - <<a * x * x - b>>
    en:
      ask: What is the slope of the tangent to y = <<a>>x³ − <<b>>x at x = <<x>>?
      why: The derivative is <<3 * a>>x² − <<b>>, which at x = <<x>> is <<s>>.
    zh:
      ask: 曲线 y = <<a>>x³ − <<b>>x 在 x = <<x>> 处的切线斜率是多少？
      why: 导数为 <<3 * a>>x² − <<b>>，代入 x = <<x>> 得 <<s>>。

  - id: definite-integral
    level: 0.75
    let:
      a: between(1, 4)
      b: between(2, 9)
      t: between(2, 4)
      v: a * t * t * t + b * t
    right: <<v>>
    wrong:
      - <<3 * a * t * t + b>>
      - <<3 * a * t * t * t + b * t>>
      - <<v - b * t>>
    en:
      ask: What is the integral of <<3 * a>>x² + <<b>> from x = 0 to x = <<t>>?
      why: The terms give <<a>> × <<t>>³ and <<b>> × <<t>>, which add up to <<v>>.
    zh:
      ask: 函数 <<3 * a>>x² + <<b>> 从 x = 0 到 x = <<t>> 的定积分是多少？
      why: 两项分别积得 <<a>> × <<t>>³ 与 <<b>> × <<t>>，合计 <<v>>。

  - id: larger-eigenvalue
    level: 0.85
    let:
      a: between(3, 9)
      p: between(1, 3)
      q: between(2, 3)
      b: p * q * q
    right: <<a + p * q>>
    wrong:
      - <<a - p * q>>
      - <<a + b>>
      - <<2 * a>>
    en:
      ask: A 2 × 2 matrix has the rows (<<a>>, <<b>>) and (<<p>>, <<a>>). What is its larger eigenvalue?
      why: The characteristic equation is (<<a>> − λ)² = <<b * p>>, so λ = <<a>> ± <<p * q>>. The
        larger is <<a + p * q>>.
    zh:
      ask: 二阶矩阵的两行分别为 (<<a>>, <<b>>) 和 (<<p>>, <<a>>)，它较大的特征值是多少？
      why: 特征方程为 (<<a>> − λ)² = <<b * p>>，故 λ = <<a>> ± <<p * q>>，较大者为 <<a + p * q>>。

  - id: bayes
    level: 0.95
    let:
      s: pick(2, 4, 5, 10)
      hit: pick(80, 90)
      f: pick(5, 10, 20)
      t: s * hit
      u: (100 - s) * f
    right: <<fraction(t, t + u)>>
    wrong:
      - <<fraction(hit, 100)>>
      - <<fraction(u, t + u)>>
      - <<fraction(t, 10000)>>
    en:
      ask: <<s>>% of parts are faulty. A test flags <<hit>>% of faulty parts and <<f>>% of sound ones.
        What is the chance that a flagged part is faulty?
      why: Of 10,000 parts, <<t>> faulty and <<u>> sound ones are flagged. The chance is <<t>>/<<t
        + u>> = <<fraction(t, t + u)>>.
    zh:
      ask: 一批零件的次品率为 <<s>>%。检测时，<<hit>>% 的次品和 <<f>>% 的合格品会触发报警。触发报警的零件是次品的概率是多少？
      why: 每 10000 个零件中，报警的有 <<t>> 个次品和 <<u>> 个合格品，概率为 <<t>>/<<t + u>> = <<fraction(t, t + u)>>。

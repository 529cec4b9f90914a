# Written by a language model. The levels are model-labelled.
version: 1
subject: physics
title:
  en: Physics
  zh: 物理
icon: λ
questions:
  - id: steady-speed
    level: 0.05
    let:
      v: pick(5, 10, 15, 20, 25)
      t: between(4, 12)
    right: <<v * t>> m
    wrong:
      - <<v * 3.6 * t>> m
      - <<v * t / 2>> m
      - <<v * t * 2>> m
    en:
      ask: A train moves at a steady <<v * 3.6>> km/h. How far does it go in <<t>> s?
      why: Divide by 3.6 to get <<v>> m/s. In <<t>> s that is <<v * t>> m.
    zh:
      ask: 列车以 <<v * 3.6>> km/h 匀速行驶，<<t>> s 内前进多远？
      why: 除以 3.6 得 <<v>> m/s，<<t>> s 内前进 <<v * t>> m。

  - id: net-force
    level: 0.1
    let:
      m: pick(2, 4, 5)
      a: between(2, 6)
      f: between(2, 9)
    right: <<a>> m/s²
    wrong:
      - <<a + f / m>> m/s²
      - <<a + 2 * f / m>> m/s²
      - <<a / 2>> m/s²
    en:
      ask: A <<m>> kg box slides on a level floor, pulled by a horizontal force of <<m * a + f>> N
        against <<f>> N of friction. What is its acceleration?
      why: The net force is <<m * a>> N, so a = F/m = <<a>> m/s².
    zh:
      ask: <<m>> kg 的箱子在 <<m * a + f>> N 的水平拉力下沿水平地面滑动，摩擦力为 <<f>> N，加速度是多少？
      why: 合力为 <<m * a>> N，a = F/m = <<a>> m/s²。

  - id: free-fall
    level: 0.2
    let:
      t: between(3, 8)
    right: <<5 * t * t>> m
    wrong:
      - <<10 * t * t>> m
      - <<10 * t>> m
      - <<5 * (t + 1) * t>> m
    en:
      ask: A stone falls from rest for <<t>> s. With g = 10 m/s² and no air resistance, how far does
        it fall?
      why: The distance is ½gt² = 5 × <<t>>² = <<5 * t * t>> m.
    zh:
      ask: 石块从静止自由下落 <<t>> s，取 g = 10 m/s²，不计空气阻力，下落了多高？
      why: 下落高度 h = ½gt² = 5 × <<t>>² = <<5 * t * t>> m。

  - id: wavelength
    level: 0.25
    let:
      f: pick(20, 40, 50, 200, 250)
      w: pick(2, 4, 5, 8)
    right: <<w>> m
    wrong:
      - <<1 / w>> m
      - <<w / 2>> m
      - <<2 * w>> m
    en:
      ask: A wave of frequency <<f>> Hz travels at <<f * w>> m/s. What is its wavelength?
      why: 'Wavelength is speed over frequency: <<f * w>> ÷ <<f>> = <<w>> m.'
    zh:
      ask: 一列波的频率为 <<f>> Hz，波速为 <<f * w>> m/s，波长是多少？
      why: 波长等于波速除以频率：<<f * w>> ÷ <<f>> = <<w>> m。

  - id: kinetic-energy
    level: 0.35
    let:
      m: 2 * between(1, 5)
      u: between(2, 5)
      v: u + between(2, 5)
      w: m * (v * v - u * u) // 2
    right: <<w>> J
    wrong:
      - <<m * (v - u) * (v - u) // 2>> J
      - <<m * v * v // 2>> J
      - <<2 * w>> J
    en:
      ask: How much net work speeds a <<m>> kg cart up from <<u>> m/s to <<v>> m/s?
      why: 'Net work is the change in kinetic energy: ½ × <<m>> × (<<v>>² − <<u>>²) = <<w>> J.'
    zh:
      ask: <<m>> kg 的小车从 <<u>> m/s 加速到 <<v>> m/s，合力做了多少功？
      why: 合力的功等于动能的变化：½ × <<m>> × (<<v>>² − <<u>>²) = <<w>> J。

  - id: parallel-resistors
    level: 0.4
    let:
      r: between(2, 6)
      k: between(2, 4)
      a: r * (k + 1)
      b: a * k
    right: <<r * k>> Ω
    wrong:
      - <<a + b>> Ω
      - <<(a + b) / 2>> Ω
      - <<r * k / 2>> Ω
    en:
      ask: Resistors of <<a>> Ω and <<b>> Ω are in parallel. What is their combined resistance?
      why: R = R₁R₂/(R₁ + R₂) = <<a * b>> ÷ <<a + b>> = <<r * k>> Ω, which is less than either.
    zh:
      ask: <<a>> Ω 和 <<b>> Ω 的电阻并联，总电阻是多少？
      why: R = R₁R₂/(R₁ + R₂) = <<a * b>> ÷ <<a + b>> = <<r * k>> Ω，比其中任何一个都小。

  - id: half-life
    level: 0.5
    let:
      t: between(3, 9)
      n: between(3, 5)
      left: between(2, 7)
      m: left * 2 ** n
    right: <<left>> g
    wrong:
      - <<2 * left>> g
      - <<left / 2>> g
      - <<m - left>> g
    en:
      ask: An isotope has a half-life of <<t>> days. Of <<m>> g, how much has not decayed after <<n
        * t>> days?
      why: 'That is <<n>> half-lives, so 1/<<2 ** n>> is left: <<left>> g.'
    zh:
      ask: 某同位素的半衰期为 <<t>> 天。<<m>> g 该同位素经过 <<n * t>> 天，还有多少未衰变？
      why: 经过 <<n>> 个半衰期，剩下 1/<<2 ** n>>，即 <<left>> g。

  - id: sticky-collision
    level: 0.55
    let:
      a: between(1, 4)
      b: between(2, 6)
      k: between(1, 3)
      v: k * (a + b)
    right: <<k * a>> m/s
    wrong:
      - <<k * b>> m/s
      - <<v / 2>> m/s
      - <<v>> m/s
    en:
      ask: On a frictionless track a <<a>> kg cart at <<v>> m/s hits a <<b>> kg cart at rest, and
        they stick together. How fast do they move?
      why: 'The momentum, <<a * v>> kg·m/s, is now carried by <<a + b>> kg: <<k * a>> m/s.'
    zh:
      ask: 光滑轨道上，<<a>> kg 的小车以 <<v>> m/s 撞上静止的 <<b>> kg 小车并粘在一起，共同速度是多少？
      why: 动量 <<a * v>> kg·m/s 守恒，总质量为 <<a + b>> kg，速度为 <<k * a>> m/s。

  - id: thin-lens
    level: 0.65
    let:
      k: between(2, 5)
      n: between(2, 6)
      f: k * n
      u: f + n
      v: f * (k + 1)
    right: <<v>> cm
    wrong:
      - <<u + f>> cm
      - <<f * k>> cm
      - <<v + f>> cm
    en:
      ask: An object stands <<u>> cm from a thin converging lens of focal length <<f>> cm. How far
        from the lens is the image?
      why: 1/v = 1/f − 1/u = 1/<<f>> − 1/<<u>>, so v = <<v>> cm.
    zh:
      ask: 物体距薄凸透镜 <<u>> cm，透镜焦距为 <<f>> cm，像距是多少？
      why: 1/v = 1/f − 1/u = 1/<<f>> − 1/<<u>>，所以 v = <<v>> cm。

  - id: carnot
    level: 0.75
    let:
      hot: pick(500, 600, 800, 1000)
      e: pick(20, 25, 30, 40, 60)
      cold: hot * (100 - e) // 100
    right: <<e>>%
    wrong:
      - <<100 - e>>%
      - <<e / 2>>%
      - <<e + 15>>%
    en:
      ask: What is the greatest possible efficiency of a heat engine between <<hot - 273>> °C and
        <<cold - 273>> °C? Take 0 °C as 273 K.
      why: 'Carnot''s limit needs kelvins: 1 − <<cold>>/<<hot>> = <<e>>%.'
    zh:
      ask: 热机工作在 <<hot - 273>> °C 与 <<cold - 273>> °C 的热源之间，效率最高可达多少？取 0 °C = 273 K。
      why: 卡诺效率要用热力学温度：1 − <<cold>>/<<hot>> = <<e>>%。

  - id: kepler
    level: 0.85
    let:
      k: between(2, 5)
      t: between(2, 6)
    right: <<t * k ** 3>>
    wrong:
      - <<t * k ** 2>>
      - <<t * k>>
      - <<t * k ** 4>>
    en:
      ask: Two small moons circle one planet. The inner orbits in <<t>> days, and the outer's orbit has
        <<k * k>> times the radius. How many days does the outer take?
      why: 'By Kepler''s third law T² ∝ r³, so the period is <<k ** 3>> times as long: <<t * k **
        3>> days.'
    zh:
      ask: 两颗小卫星绕同一行星做圆周运动。内侧卫星周期为 <<t>> 天，外侧卫星的轨道半径是它的 <<k * k>> 倍，周期是多少天？
      why: 由开普勒第三定律 T² ∝ r³，周期是 <<k ** 3>> 倍，即 <<t * k ** 3>> 天。

  - id: time-dilation
    level: 0.95
    let:
      b: pick(0.6, 0.8)
      t: 12 * between(1, 6)
      s: sqrt(1 - b * b)
    right: <<t / s>> s
    wrong:
      - <<t * s>> s
      - <<t / b>> s
      - <<t>> s
    en:
      ask: A ship passes at a steady <<b>>c. Its own clock counts <<t>> s. How long does that take
        in the Earth's frame?
      why: '√(1 − v²/c²) = <<s>>, and the moving clock runs slow by that factor: <<t>> ÷ <<s>> = <<t
        / s>> s.'
    zh:
      ask: 飞船以 <<b>>c 匀速飞行，船上的钟走了 <<t>> s。在地球参考系中，这段时间有多长？
      why: √(1 − v²/c²) = <<s>>，运动的钟按此比例变慢：<<t>> ÷ <<s>> = <<t / s>> s。

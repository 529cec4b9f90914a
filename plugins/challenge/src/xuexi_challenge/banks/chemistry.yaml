# Written by a language model. The levels are model-labelled.
version: 1
subject: chemistry
title:
  en: Chemistry
  zh: 化学
icon: ⌬
questions:
  - id: neutrons
    level: 0.05
    let:
      atom: pick(('Na', 11, 23), ('Al', 13, 27), ('Cl', 17, 37), ('Fe', 26, 56), ('Cu', 29, 63), ('K',
        19, 39))
      z: atom[1]
      a: atom[2]
    right: <<a - z>>
    wrong:
      - <<z>>
      - <<a>>
      - <<a + z>>
    en:
      ask: An atom of <<atom[0]>> has atomic number <<z>> and mass number <<a>>. How many neutrons
        has it?
      why: 'The mass number counts protons and neutrons: <<a>> − <<z>> = <<a - z>>.'
    zh:
      ask: 某 <<atom[0]>> 原子的原子序数为 <<z>>，质量数为 <<a>>，它有多少个中子？
      why: 质量数等于质子数加中子数：<<a>> − <<z>> = <<a - z>>。

  - id: mass-fraction
    level: 0.1
    let:
      p: pick(10, 20, 25, 40)
      total: 100 * between(2, 6)
      s: total * p // 100
    right: <<p>>%
    wrong:
      - <<(100 * s / (total - s))|round(1)>>%
      - <<100 - p>>%
      - <<p / 2>>%
    en:
      ask: <<s>> g of sugar dissolves fully in <<total - s>> g of water. What is the mass fraction
        of sugar?
      why: 'Divide by the mass of the whole solution: <<s>> ÷ <<total>> = <<p>>%.'
    zh:
      ask: <<s>> g 蔗糖完全溶于 <<total - s>> g 水，溶质的质量分数是多少？
      why: 要除以整个溶液的质量：<<s>> ÷ <<total>> = <<p>>%。

  - id: moles
    level: 0.2
    let:
      gas: pick(('CO₂', 44), ('H₂O', 18), ('CH₄', 16), ('O₂', 32))
      n: pick(0.25, 0.5, 2, 2.5, 4)
    right: <<n>> mol
    wrong:
      - <<1 / n>> mol
      - <<2 * n>> mol
      - <<n / 2>> mol
    en:
      ask: How many moles of molecules are in <<n * gas[1]>> g of <<gas[0]>>? (H = 1, C = 12, O =
        16)
      why: Its molar mass is <<gas[1]>> g/mol, and <<n * gas[1]>> ÷ <<gas[1]>> = <<n>> mol.
    zh:
      ask: <<n * gas[1]>> g <<gas[0]>> 的物质的量是多少？（H = 1，C = 12，O = 16）
      why: 摩尔质量为 <<gas[1]>> g/mol，<<n * gas[1]>> ÷ <<gas[1]>> = <<n>> mol。

  - id: dilution
    level: 0.25
    let:
      c: pick(0.1, 0.2, 0.3, 0.5)
      k: pick(4, 5, 10)
      v: pick(20, 25, 50)
    right: <<c>> mol/L
    wrong:
      - <<c * k>> mol/L
      - <<c * 2>> mol/L
      - <<c / k>> mol/L
    en:
      ask: <<v>> mL of a <<c * k>> mol/L solution is diluted to <<v * k>> mL. What is the new concentration?
      why: 'The same solute fills <<k>> times the volume: <<c * k>> ÷ <<k>> = <<c>> mol/L.'
    zh:
      ask: 把 <<v>> mL <<c * k>> mol/L 的溶液稀释到 <<v * k>> mL，浓度变为多少？
      why: 溶质不变，体积变为 <<k>> 倍：<<c * k>> ÷ <<k>> = <<c>> mol/L。

  - id: oxidation-number
    level: 0.35
    let:
      c: pick(('KMnO₄', 'Mn', 7), ('K₂Cr₂O₇', 'Cr', 6), ('HNO₃', 'N', 5), ('Na₂SO₃', 'S', 4), ('KClO₃',
        'Cl', 5), ('H₃PO₄', 'P', 5))
      n: c[2]
      'off': pick(1, -3)
    right: +<<n>>
    wrong:
      - +<<n - 1>>
      - +<<n - 2>>
      - +<<n + off>>
    en:
      ask: What is the oxidation number of <<c[1]>> in <<c[0]>>?
      why: Oxygen is −2, and hydrogen and the alkali metals are +1. For the sum to be zero, each <<c[1]>>
        is +<<n>>.
    zh:
      ask: <<c[0]>> 中 <<c[1]>> 的化合价是多少？
      why: 氧为 −2 价，氢和碱金属为 +1 价；化合价代数和为零，所以 <<c[1]>> 为 +<<n>> 价。

  - id: combustion
    level: 0.4
    let:
      fuel: pick(('CH₄', 1), ('C₂H₆', 2), ('C₃H₈', 3), ('C₄H₁₀', 4))
      c: fuel[1]
      n: 2 * between(1, 4)
      o: n * (3 * c + 1) // 2
    right: <<o>> mol
    wrong:
      - <<2 * o>> mol
      - <<n * c>> mol
      - <<n * (2 * c + 1)>> mol
    en:
      ask: How much O₂ is needed to burn <<n>> mol of <<fuel[0]>> completely?
      why: It gives <<n * c>> mol of CO₂ and <<n * (c + 1)>> mol of H₂O. Those hold <<2 * o>> mol
        of oxygen atoms, or <<o>> mol of O₂.
    zh:
      ask: <<n>> mol <<fuel[0]>> 完全燃烧需要多少 O₂？
      why: 生成 <<n * c>> mol CO₂ 和 <<n * (c + 1)>> mol H₂O，共含 <<2 * o>> mol 氧原子，即 <<o>> mol O₂。

  - id: strong-base
    level: 0.5
    let:
      n: between(1, 4)
    right: <<14 - n>>
    wrong:
      - <<n>>
      - <<15 - n>>
      - <<13 - n>>
    en:
      ask: What is the pH of <<10 ** (0 - n)>> mol/L NaOH at 25 °C?
      why: NaOH dissociates fully, so pOH = <<n>> and pH = 14 − <<n>> = <<14 - n>>.
    zh:
      ask: 25 °C 时，<<10 ** (0 - n)>> mol/L NaOH 溶液的 pH 是多少？
      why: NaOH 完全电离，pOH = <<n>>，pH = 14 − <<n>> = <<14 - n>>。

  - id: titration
    level: 0.55
    let:
      v: 5 * between(2, 8)
      c: pick(0.1, 0.2, 0.4)
      base: pick(0.1, 0.2)
      need: 2 * v * c / base
    right: <<need>> mL
    wrong:
      - <<need / 2>> mL
      - <<need / 4>> mL
      - <<need * 2>> mL
    en:
      ask: What volume of <<base>> mol/L NaOH turns all of <<v>> mL of <<c>> mol/L H₂SO₄ into Na₂SO₄?
      why: <<v * c>> mmol of acid needs <<2 * v * c>> mmol of NaOH, which is <<need>> mL.
    zh:
      ask: 把 <<v>> mL <<c>> mol/L 的 H₂SO₄ 恰好全部转化为 Na₂SO₄，需要多少 <<base>> mol/L 的 NaOH 溶液？
      why: <<v * c>> mmol 硫酸需要 <<2 * v * c>> mmol NaOH，即 <<need>> mL。

  - id: limiting-reagent
    level: 0.65
    let:
      k: between(1, 4)
      n: k + between(1, 4)
    right: <<2 * k>> mol
    wrong:
      - <<2 * n>> mol
      - <<3 * k>> mol
      - <<k>> mol
    en:
      ask: N₂ + 3H₂ → 2NH₃. If the reaction went to completion, how much NH₃ would <<n>> mol of N₂
        and <<3 * k>> mol of H₂ give?
      why: The hydrogen runs out first, after only <<k>> mol of N₂. That gives <<2 * k>> mol of NH₃.
    zh:
      ask: N₂ + 3H₂ → 2NH₃。假设反应能进行完全，<<n>> mol N₂ 与 <<3 * k>> mol H₂ 可生成多少 NH₃？
      why: 氢气先耗尽，只用去 <<k>> mol N₂，生成 <<2 * k>> mol NH₃。

  - id: equilibrium-constant
    level: 0.75
    let:
      a: pick(0.1, 0.2, 0.5)
      b: pick(0.1, 0.2, 0.4)
      c: pick(0.4, 0.8, 2)
      k: c * c / (a * b)
    right: <<k>>
    wrong:
      - <<c / (a * b)>>
      - <<2 * c / (a * b)>>
      - <<k * 2>>
    en:
      ask: For H₂ + I₂ ⇌ 2HI, the equilibrium concentrations of H₂, I₂ and HI are <<a>>, <<b>> and
        <<c>> mol/L. What is K?
      why: 'Each coefficient becomes a power: K = [HI]²/([H₂][I₂]) = <<c * c>> ÷ <<a * b>> = <<k>>.'
    zh:
      ask: 反应 H₂ + I₂ ⇌ 2HI 达到平衡时，H₂、I₂、HI 的浓度依次为 <<a>>、<<b>>、<<c>> mol/L，平衡常数 K 是多少？
      why: 系数作为浓度的指数：K = [HI]²/([H₂][I₂]) = <<c * c>> ÷ <<a * b>> = <<k>>。

  - id: electrolysis
    level: 0.85
    let:
      e: pick(0.1, 0.2, 0.4, 0.5)
      i: pick(2, 5, 10)
    right: <<32 * e>> g
    wrong:
      - <<64 * e>> g
      - <<16 * e>> g
      - <<128 * e>> g
    en:
      ask: A current of <<i>> A runs for <<96500 * e / i>> s, and all of it reduces Cu²⁺ to copper.
        What mass is deposited? (F = 96,500 C/mol, Cu = 64)
      why: The charge is <<e>> mol of electrons. Each ion takes two, so <<e / 2>> mol, or <<32 * e>>
        g, is deposited.
    zh:
      ask: 以 <<i>> A 的电流电解 <<96500 * e / i>> s，电流全部用于把 Cu²⁺ 还原为铜，析出多少铜？（F = 96500 C/mol，Cu = 64）
      why: 通过 <<e>> mol 电子；每个离子得两个电子，析出 <<e / 2>> mol，即 <<32 * e>> g。

  - id: gibbs
    level: 0.95
    let:
      s: pick(100, 150, 200, 250)
      t: 100 * between(4, 12)
      h: s * t / 1000
    right: <<t>> K
    wrong:
      - <<t / 1000>> K
      - <<t + 273>> K
      - <<t - 273>> K
    en:
      ask: A reaction has ΔH = +<<h>> kJ/mol and ΔS = +<<s>> J/(mol·K), both constant. At what temperature
        does ΔG change sign?
      why: ΔG = ΔH − TΔS is zero at T = <<h * 1000>> ÷ <<s>> = <<t>> K. The kilojoules must first
        become joules.
    zh:
      ask: 某反应 ΔH = +<<h>> kJ/mol，ΔS = +<<s>> J/(mol·K)，且都不随温度变化。ΔG 在什么温度改变符号？
      why: ΔG = ΔH − TΔS 在 T = <<h * 1000>> ÷ <<s>> = <<t>> K 时为零。注意先把千焦换成焦。

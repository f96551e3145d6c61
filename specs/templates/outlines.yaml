# The headings that `ascdrift draft --template NAME` writes under, and the parts that fill them.
# A section whose `parts` give nothing is left for the author; one without the key only heads others,
# and an `optional` one is left out.
ascdrift:
  - {en: "## Function description", zh: "## 功能说明", parts: []}
  - {en: "## Parameters", zh: "## 参数说明", parts: [parameters]}
  - {en: "## Supported products", zh: "## 产品支持情况", parts: [chips]}
  - {en: "## Kernel", zh: "## Kernel 设计", parts: [kernel, reasons]}
  - {en: "## Tiling", zh: "## Tiling 设计", parts: [reasons]}
  - {en: "### Tiling fields", zh: "### TilingData 字段", parts: [fields], optional: true}
  - {en: "### Tiling calculation", zh: "### 切分计算", parts: [tilings], optional: true}
  - {en: "### Constants", zh: "### 常量", parts: [constants], optional: true}
  - {en: "### TilingKey", zh: "### TilingKey", parts: [keys], optional: true}
  - {en: "## Scenarios", zh: "## 分支场景", parts: [scenarios]}
  - {en: "## Buffers", zh: "## Buffer 规划", parts: [buffers]}
  - {en: "## Data flow", zh: "## 数据流", parts: [flow]}
  - {en: "## API mapping", zh: "## API 映射", parts: [apis]}
  - {en: "## Precision", zh: "## 精度", parts: [precision]}
  - {en: "## Pseudocode", zh: "## 伪代码", parts: [pseudocode]}

agent-skills:
  - {en: "## Operator interface", zh: "## 算子接口", parts: [parameters]}
  - {en: "### Supported hardware", zh: "### 支持硬件", parts: [chips]}
  - {en: "## Computation", zh: "## 计算逻辑", parts: [kernel, reasons, apis, precision]}
  - {en: "### Data flow", zh: "### 数据流", parts: [flow]}
  - {en: "### Pseudocode", zh: "### 伪代码", parts: [pseudocode]}
  - {en: "## Tiling strategy", zh: "## Tiling 策略", parts: [reasons, tilings, constants, keys]}
  - {en: "### Scenarios", zh: "### 分支场景", parts: [scenarios], optional: true}
  - {en: "### Tiling fields", zh: "### Tiling 参数结构体", parts: [fields]}
  - {en: "## UB allocation", zh: "## UB 分配表", parts: [buffers]}
  - {en: "## Workspace", zh: "## Workspace 需求", parts: []}
  - {en: "## Checklist", zh: "## 实现检查清单", parts: []}

cannbot:
  - {en: "## 1. Overview", zh: "## 1. 概述"}
  - {en: "### Operator function", zh: "### 算子功能", parts: []}
  - {en: "### Formula", zh: "### 计算公式", parts: []}
  - {en: "### Parameters", zh: "### 参数说明", parts: [parameters]}
  - {en: "### Supported hardware", zh: "### 支持硬件", parts: [chips]}
  - {en: "## 2. API mapping", zh: "## 2. API 映射", parts: [apis, precision]}
  - {en: "## 3. Data flow", zh: "## 3. 数据流", parts: [flow]}
  - {en: "## 4. Architecture", zh: "## 4. 架构设计", parts: [kernel, reasons]}
  - {en: "### Tiling", zh: "### Tiling 设计", parts: [tilings, constants, keys]}
  - {en: "### Scenarios", zh: "### 分支场景", parts: [scenarios]}
  - {en: "### Tiling fields", zh: "### TilingData 字段", parts: [fields]}
  - {en: "### Buffers", zh: "### Buffer 规划", parts: [buffers]}
  - {en: "### Pseudocode", zh: "### 伪代码", parts: [pseudocode]}

competition:
  - {en: "## Background", zh: "## 需求背景", parts: []}
  - {en: "### Existing implementation", zh: "### 现状分析", parts: []}
  - {en: "## Requirements", zh: "## 需求分析"}
  - {en: "### Prototype", zh: "### 算子原型", parts: [parameters]}
  - {en: "## Detailed design", zh: "## 详细设计"}
  - {en: "### Host side", zh: "### host 侧设计", parts: [constants]}
  - {en: "#### Multi-core strategy", zh: "#### 分核策略", parts: [tilings, reasons]}
  - {en: "#### Tiling fields", zh: "#### TilingData 字段", parts: [fields]}
  - {en: "#### TilingKey plan", zh: "#### tilingKey 规划策略", parts: [keys]}
  - {en: "#### Scenarios", zh: "#### 分支场景", parts: [scenarios], optional: true}
  - {en: "### Kernel side", zh: "### kernel 侧设计", parts: [kernel, reasons, apis, precision]}
  - {en: "#### Buffers", zh: "#### Buffer 规划", parts: [buffers]}
  - {en: "#### Data flow", zh: "#### 数据流", parts: [flow]}
  - {en: "#### Pseudocode", zh: "#### 伪代码", parts: [pseudocode]}
  - {en: "### Supported hardware", zh: "### 支持硬件", parts: [chips]}
  - {en: "### Constraints", zh: "### 算子约束限制", parts: []}
  - {en: "## Maintenance and testing", zh: "## 可维可测分析", parts: []}

readme:
  - {en: "## Supported products", zh: "## 产品支持情况", parts: [chips]}
  - {en: "## Function description", zh: "## 功能说明", parts: []}
  - {en: "## Parameter description", zh: "## 参数说明", parts: [parameters]}
  - {en: "## Constraints", zh: "## 约束说明", parts: []}
  - {en: "## Usage", zh: "## 调用说明", parts: []}

# Draws the ratios in the tables of scripts/bench's yardstick stage, for the two JDKs in `versions`, as SVG.
function text(x, y, words, more) { printf "<text x=\"%d\" y=\"%d\"%s>%s</text>\n", x, y, more, words }
function bar(x, y, width, jdk) {
  printf "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"13\" fill=\"%s\"/>", x, y, width, jdk == 1 ? "#8fb4d9" : "#1f5c99"
}
BEGIN { FS = " *[|] *"; split(versions, jdks, " ") }
$2 == "Workload" { count++ }
$2 ~ /^`/ { ratio[count, $2] = $6 + 0; if ($6 + 0 > most) most = $6 + 0 }
END {
  rows = split("threads8 stack56 stack16 text plain dump launch", names, " ")
  split("8 threads, with stacks;Stack of 56 frames;Stack of 16 frames;String and class;Two numbers;Dump;Launch and exit", labels, ";")
  unit = 470 / most
  print "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"680\" height=\"310\" font-family=\"sans-serif\" font-size=\"12\" fill=\"#222\">"
  print "<rect width=\"680\" height=\"310\" fill=\"#fff\"/>"
  text(10, 20, "Times as fast as HotSpot's recorder", " font-size=\"14\" font-weight=\"bold\"")
  for (jdk = 1; jdk <= count; jdk++) { bar(440 + 80 * jdk, 9, 13, jdk); text(457 + 80 * jdk, 20, "JDK " jdks[jdk]) }
  for (row = 1; row <= rows; row++) {
    text(152, 36 * row + 18, labels[row], " text-anchor=\"end\"")
    for (jdk = 1; jdk <= count; jdk++) {
      value = ratio[jdk, "`" names[row] "`"]
      bar(160, 36 * row + 14 * (jdk - 1), value * unit, jdk)
      text(165 + value * unit, 36 * row + 14 * jdk - 3, sprintf(value < 2 ? "%.2f" : "%.1f", value))
    }
  }
  printf "<path d=\"M%d 32V288\" stroke=\"#222\" stroke-dasharray=\"3 3\"/>", 160 + unit
  text(160 + unit, 302, "equal", " text-anchor=\"middle\"")
  print "</svg>"
}

package function_test

import "testing"

func TestTexts(t *testing.T) {
	check(t, `
		LEN("10 kΩ") → 5
		LEN("🙂") → ?
		LEFT(A1)&RIGHT(A1,9)&MID(A3,2,3) → "bboltash"
		MID(A1,0,1) → #VALUE!
		REPLACE("R101",2,1,"2") → "R201"
		UPPER(A1)&LOWER(A2)&PROPER("2-way o'ring") → "BOLTnut2-Way O'Ring"
		UPPER("µF") → ?
		TRIM("  a   b ") → "a b"
		CLEAN("a"&CHAR(10)) → "a"
		EXACT(A2,A4) → FALSE
		REPT("ab",2) → "abab"
		REPT("ab",20000) → #VALUE!
		CONCATENATE(A1,1.5,TRUE) → "bolt1.5TRUE"
		CONCAT(F1:H2) → "123abc"
		TEXTJOIN("-",TRUE,D:D) → "1-2-text-TRUE"
		TEXTJOIN("-",FALSE,D2:D4) → "2--text"
		FIND("t","Ωtt",3) → 3
		FIND("T",A1) → #VALUE!
		SEARCH("S?e*r",A3) → 3
		SUBSTITUTE("a-b-c","-","+")&SUBSTITUTE("a-b-c","-","+",2) → "a+b+ca-b+c"
		TEXTBEFORE("a-b-c","-",-1)&TEXTAFTER("a-b-c","-") → "a-bb-c"
		VALUE(" 5% ") → 0.05
		VALUE("5 V") → #VALUE!
		VALUE("1,5") → ?
		NUMBERVALUE("2.500,25",",",".") → 2500.25
		CODE("A")&UNICHAR(937) → "65Ω"
		CHAR(176) → ?
		FIXED(-1234.567,1) → "-1,234.6"`)
}

func TestTextFormats(t *testing.T) {
	check(t, `
		TEXT(2.675,"0.00") → "2.68"
		TEXT(0.5,"#.##") → ".5"
		TEXT(7,"000") → "007"
		TEXT(-1234567,"$#,##0") → "-$1,234,567"
		TEXT(1234567,"0.0,,") → "1.2"
		TEXT(0.285,"0.0%") → "28.5%"
		TEXT(3.3,"0.0 ""V""") → "3.3 V"
		TEXT(-2,"0;(0)")&TEXT(0,"0;(0);-") → "(2)-"
		TEXT(99960,"0.00E+00") → "1.00E+05"
		TEXT(0.000047,"##0.0E+0") → "47.0E-6"
		TEXT(45366.75,"yyyy-mm-dd hh:mm") → "2024-03-15 18:00"
		TEXT(45366.75,"ddd d mmmm yy, h:mm:ss AM/PM") → "Fri 15 March 24, 6:00:00 PM"
		TEXT(1.5,"[h]:mm") → "36:00"
		TEXT(A1,"0.0") → "bolt"
		TEXT(0.5,"# ?/?") → ?
		TEXT(1,"[>5]0") → ?
		TEXT(1,"JJJJ") → ?`)
}

func TestDates(t *testing.T) {
	check(t, `
		DATE(2024,3,15) → 45366
		DATE(2023,15,15) → 45366
		DATE(1900,2,29)&DATE(1900,3,1) → "6061"
		DATE(10000,1,1) → #NUM!
		DATEVALUE("2024-03-15") → 45366
		DATEVALUE("3/4/2024") → ?
		YEAR(45366)&MONTH(45366)&DAY(45366) → "2024315"
		DAY(0)&DAY(60)&YEAR(2958465) → "0299999"
		YEAR(-1) → #NUM!
		EDATE(DATE(2024,1,31),1)-DATE(2024,2,29) → 0
		EOMONTH(45366,-3)-DATE(2023,12,31) → 0
		DAYS(45366,45360) → 6
		DATEDIF(DATE(2020,3,16),45366,"Y") → 3
		TIME(25,30,0) → 0.0625
		TIMEVALUE("18:00") → 0.75
		HOUR(0.76)&MINUTE(0.76)&SECOND(0.76) → "181424"
		WEEKDAY(45366)&WEEKDAY(45366,2)&WEEKDAY(45366,3) → "654"
		WEEKNUM(45366)&ISOWEEKNUM(DATE(2021,1,3)) → "1153"
		NETWORKDAYS(45366,45373,45369) → 5
		WORKDAY(45366,1)-45366 → 3`)
}

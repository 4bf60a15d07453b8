package function_test

import "testing"

func TestLogic(t *testing.T) {
	check(t, `
		AND(D1:D5) → TRUE
		AND(A1:A5) → #VALUE!
		OR(0,"true") → TRUE
		OR(E1:E2) → #N/A
		XOR(1,1,1) → TRUE
		NOT(D3) → TRUE
		IFS(B1>5,"big",TRUE,"small") → "small"
		IFS(FALSE,1) → #N/A
		SWITCH(A2,"bolt",1,"NUT",2) → 2
		SWITCH(9,1,"one","other") → "other"`)
}

func TestInformation(t *testing.T) {
	check(t, `
		ISBLANK(D3)&ISBLANK(E4) → "TRUEFALSE"
		ISNUMBER(D1:D2) → {TRUE;FALSE}
		ISERR(E2:E3) → {FALSE;TRUE}
		ISODD(-3.5) → TRUE
		ISREF(A1)&ISREF(1) → "TRUEFALSE"
		N(D2)+N(E1) → 1
		T(B1)&T(A1) → "bolt"
		TYPE(A1)+TYPE({1,2}) → 66
		ERROR.TYPE(E3) → 2`)
}

func TestLookups(t *testing.T) {
	check(t, `
		VLOOKUP("NUT",A:C,3,FALSE) → 20
		VLOOKUP("w*",A1:C5,2,0) → 8
		VLOOKUP("pin~*",A1:C5,2,) → 10
		VLOOKUP("nut",A1:C5,4,0) → #REF!
		VLOOKUP("rivet",A1:C5,2,0) → #N/A
		VLOOKUP(25,C:D,2) → "2"
		VLOOKUP(5,C:D,2) → #N/A
		VLOOKUP(8,CHOOSE({1,2},B1:B5,A1:A5),2,0) → "washer"
		HLOOKUP(2.5,F1:H2,2) → "b"
		MATCH(2,D1:D5,0) → #N/A
		MATCH(2,{1,2,2,2,3}) → 4
		MATCH(25,{40,30,20},-1) → 2
		MATCH(1E99,C:C) → 5
		MATCH(D3,{0,1}) → ?
		LOOKUP(2,1/(A1:A5="nut"),C1:C5) → 40
		LOOKUP(2,F1:H2) → "b"
		INDEX(A1:C5,2,3) → 20
		INDEX(F1:H1,2) → 2
		SUM(INDEX(A1:C5,0,2)) → 30
		SUM(B1:INDEX(B:B,3)) → 14
		INDEX(A1:C5,6,1) → #REF!
		ROWS(A:A)+COLUMNS({1,2}) → 1048578
		ADDRESS(2,28)&ADDRESS(2,3,2)&ADDRESS(2,3,3) → "$AB$2C$2$C2"
		ADDRESS(1,1,4,,"My sheet") → "'My sheet'!A1"`)
}

func TestXLookup(t *testing.T) {
	check(t, `
		XLOOKUP("nut",A:A,B:C) → {2,20}
		XLOOKUP("nut",A:A,B:B,,0,-1) → 6
		XLOOKUP("w*",A:A,B:B,"none") → "none"
		XLOOKUP("w*",A:A,B:B,,2) → 8
		XLOOKUP(7,B1:B5,A1:A5,,1) → "washer"
		XLOOKUP(7,B1:B5,A1:A5,,-1) → "nut"
		XLOOKUP(35,C:C,B:B,,-1,2) → 8
		XLOOKUP(1,B1:B5,A1:A4) → #VALUE!
		XMATCH(25,{40,30,20},1,-2) → 2
		XMATCH(Z1,D1:D5) → 3
		XMATCH("a",A1:A5,3) → ?`)
}

func TestConditionals(t *testing.T) {
	check(t, `
		COUNTIF(A:A,"nut") → 2
		COUNTIF(A1:A9,"<>nut") → 7
		COUNTIF(A:A,"???") → 2
		COUNTIF(A:A,"*~*") → 1
		COUNTIF(A:A,">o") → 2
		COUNTIF(D1:D5,2)&COUNTIF(D1:D5,">1") → "10"
		COUNTIF(D1:E5,"true") → 2
		COUNTIF(E1:E5,"#N/A") → 1
		COUNTIF(E1:E5,"")&COUNTIF(E1:E5,"=")&COUNTIF(E1:E5,"<>") → "214"
		COUNTIF(B1:B5,">1/2/2020") → ?
		COUNTIF(B1:B5,"<2020-01-02") → 5
		COUNTBLANK(D:D) → 1048572
		COUNTIFS(A:A,"nut",B:B,">2") → 1
		COUNTIFS(A1:A2,"nut",B1:B3,1) → #VALUE!
		SUM(COUNTIF(A:A,{"nut","bolt"})) → 3
		SUMIF(B1:B5,">=8") → 18
		SUMIF(A1:A5,"nut",C1) → 60
		SUMIF(A1:A5,"nut",E1:E5) → #N/A
		AVERAGEIF(A:A,"rivet",B:B) → #DIV/0!
		SUMIFS(C:C,B:B,">2",A:A,"<>bolt") → 120
		MINIFS(C:C,A:A,"nut")&MAXIFS(C:C,A:A,"nut") → "2040"`)
}

func TestDynamicArrays(t *testing.T) {
	check(t, `
		SEQUENCE(2,2,10,5) → {10,15;20,25}
		SEQUENCE(1E9) → ?
		FILTER(B1:C5,A1:A5="nut") → {2,20;6,40}
		FILTER(B1:B5,B1:B5>99) → #CALC!
		FILTER(B1:B5,B1:B5>99,"none") → "none"
		SORT(B1:C3,1,-1) → {8,30;4,10;2,20}
		SORTBY(A1:A3,B1:B3) → {"Nut";"bolt";"washer"}
		ROWS(UNIQUE(A1:A5))&ROWS(UNIQUE(A1:A5,,TRUE)) → "43"
		TRANSPOSE(B1:B2) → {4,2}
		TAKE(B1:C5,-1) → {10,50}
		DROP(B1:C3,1,-1) → {2;8}
		CHOOSECOLS(A1:C1,-1,1) → {10,"bolt"}
		VSTACK(B1:C1,7) → {4,10;7,#N/A}
		HSTACK(B1:B2,C1:C2) → {4,10;2,20}`)
}

package function_test

import "testing"

func TestMathematics(t *testing.T) {
	check(t, `
		ABS("-2") → 2
		ABS(A1) → #VALUE!
		ABS(E2) → #N/A
		ABS(1,2) → ?
		SIGN(-0.1) → -1
		SQRT(-1) → #NUM!
		SQRTPI(2) → 2.506628
		EXP(709.78)/1E308 → 1.7928
		EXP(710) → #NUM!
		LN(0) → #NUM!
		LOG10(1000)-3 → 0
		LOG(8,2) → 3
		LOG(8,1) → #DIV/0!
		POWER(-8,1/3) → -2
		POWER(-8,0.5) → #NUM!
		POWER(0,0) → #NUM!
		MOD(-3,2) → 1
		MOD(3,-2) → -1
		MOD(3,0) → #DIV/0!
		QUOTIENT(-10,3) → -3
		QUOTIENT(TRUE,3) → #VALUE!
		GAMMA(2.5) → 1.3293
		GAMMALN(4) → 1.7917595
		DELTA(5,5)+GESTEP(5,4) → 2`)
}

func TestIntegers(t *testing.T) {
	check(t, `
		FACT(5.9) → 120
		FACT(1E300) → #NUM!
		FACTDOUBLE(7) → 105
		COMBIN(52,5) → 2598960
		COMBIN(2,3) → #NUM!
		PERMUT(100,3) → 970200
		GCD(B1:B5,14) → 2
		LCM(24,36) → 72
		GCD(-1,2) → #NUM!
		BITAND(13,25)&BITOR(23,10)&BITXOR(5,3) → "9316"
		BITLSHIFT(4,2)+BITRSHIFT(13,2) → 19
		BITAND(1.5,1) → #NUM!`)
}

func TestRounding(t *testing.T) {
	check(t, `
		ROUND(2.675,2) → 2.68
		ROUND(-2.5,0) → -3
		ROUND(1250,-2) → 1300
		ROUND(1.5,400) → 1.5
		ROUNDUP(0.1+0.2,1) → 0.3
		ROUNDDOWN(-3.99,1) → -3.9
		TRUNC(4.35*100) → 435
		INT(-8.1) → -9
		EVEN(-1.5)&ODD(2)&ODD(0) → "-231"
		MROUND(10,3) → 9
		MROUND(5,-2) → #NUM!
		MROUND(5,) → #N/A
		CEILING(-2.5,2) → -2
		CEILING(-2.5,-2) → -4
		CEILING(2.5,-2) → #NUM!
		FLOOR(0.3,0.1) → 0.3
		FLOOR(1,0) → #DIV/0!
		CEILING.MATH(-5.5,2,1) → -6
		FLOOR.MATH(-5.5,2,1) → -4
		FLOOR.PRECISE(-3.2,-1) → -4`)
}

func TestTrigonometry(t *testing.T) {
	check(t, `
		SIN(RADIANS(30)) → 0.5
		DEGREES(ACOS(-0.5)) → 120
		ACOS(2) → #NUM!
		ATAN2(-1,1) → 2.356194
		ATAN2(0,0) → #DIV/0!
		COT(0) → #DIV/0!
		SEC(2^27) → #NUM!
		ACOT(-1) → 2.356194
		ACOTH(6) → 0.168236
		CSCH(1.5) → 0.469642
		ATANH(1) → #NUM!`)
}

func TestMatrices(t *testing.T) {
	check(t, `
		MMULT(F3:G4,{1;2}) → {4;11}
		MMULT(F3:G4,{1,2}) → #VALUE!
		MMULT(F1:G2,F3:G4) → #VALUE!
		MINVERSE(F3:G4) → {3,-1;-5,2}
		MINVERSE({1,2;2,4}) → #NUM!
		MDETERM({0,2;3,4}) → -6
		MDETERM({1,2,3;4,5,6;7,8,9.00000000001}) → ?
		MUNIT(2) → {1,0;0,1}`)
}

func TestSums(t *testing.T) {
	check(t, `
		SUM(D1:D5) → 1
		SUM(1,"2",TRUE) → 4
		SUM("x") → #VALUE!
		SUM(E:E) → #N/A
		SUM(0.1,0.2,-0.3) → 0
		AVERAGE(A1:A5) → #DIV/0!
		MIN(B:C)&MAX(B:C)&MAX(A:A) → "2500"
		COUNT(D1:E5,"3","x")&COUNTA(D1:E5) → "28"
		PRODUCT(B1:B2,"2") → 16
		PRODUCT(A1:A2) → 0
		SUMSQ(B1:B2) → 20
		SUMPRODUCT(B1:B5,C1:C5) → 1060
		SUMPRODUCT((A:A="nut")*C:C) → 60
		SUMPRODUCT(--(A:A="")) → 1048571
		SUMPRODUCT(B1:B5,C1:C4) → #VALUE!
		SUMPRODUCT(IF(B1:B5>4,1,0)) → ?
		SUMXMY2(B1:B2,C1:C2) → 360
		SERIESSUM(2,0,2,{1,3}) → 13`)
}

func TestConvert(t *testing.T) {
	check(t, `
		CONVERT(1,"lbm","kg") → 0.45359237
		CONVERT(68,"F","C") → 20
		CONVERT(32,"F","C") → 0
		CONVERT(25,"C","mK") → 298150
		CONVERT(1,"km2","ha") → 100
		CONVERT(1,"kibyte","bit") → 8192
		CONVERT(1,"kim","m") → #N/A
		CONVERT(1,"kft","m") → #N/A
		CONVERT(1,"ft","sec") → #N/A`)
}

func TestComplexNumbers(t *testing.T) {
	check(t, `
		COMPLEX(3,-1,"j") → "3-j"
		COMPLEX(0,2) → "2i"
		COMPLEX(1,1,"k") → #VALUE!
		IMABS("5+12i") → 13
		IMREAL("1E-3-2E+2j")&IMAGINARY("1E-3-2E+2j") → "0.001-200"
		IMARGUMENT("i") → 1.570796
		IMSUM("3+4i","5-3i",B1) → "12+i"
		IMSUB("13+4j","5+3j") → "8+j"
		IMPRODUCT("3+4i","5-3i") → "27+11i"
		IMDIV("-238+240i","10+24i") → "5+12i"
		IMDIV(1,0) → #NUM!
		IMSUM("i","j") → #VALUE!
		IMCONJUGATE("3+4i") → "3-4i"
		IMREAL(IMSQRT("1+i")) → 1.098684
		IMAGINARY(IMPOWER("2+3i",3)) → 9
		IMABS("3+x") → #NUM!`)
}

func TestBases(t *testing.T) {
	check(t, `
		DEC2BIN(9,6) → "001001"
		DEC2BIN(-100) → "1110011100"
		DEC2BIN(512) → #NUM!
		DEC2HEX(255,1) → #NUM!
		HEX2DEC("FFFFFFFF5B") → -165
		BIN2HEX(11111011,4) → "00FB"
		BIN2DEC(12) → #NUM!
		BASE(255,16,4) → "00FF"
		DECIMAL("zap",36) → 45745`)
}

func TestFinance(t *testing.T) {
	check(t, `
		PMT(0.08/12,10,10000) → -1037.0321
		PMT(0,10,100) → -10
		FV(0.06/12,10,-200,-500,1) → 2581.4034
		PV(0.08/12,240,500) → -59777.1459
		NPER(0.01,-100,-1000,10000,1) → 59.67387
		NPV(0.1,-10000,3000,4200,6800) → 1188.4434
		SLN(30000,7500,10) → 2250`)
}

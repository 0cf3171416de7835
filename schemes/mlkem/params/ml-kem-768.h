/* FIPS 203, table 2. */
#define SET_TITLE "ML-KEM-768"
#define RANK      3
#define ETA1      2
#define U_BITS    10
#define V_BITS    4
